"""Whether each note is where it belongs, and listed there."""
