"""The commands that carry notes in and out."""
