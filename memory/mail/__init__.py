"""Mail as values: reading a message, writing one, and what is left open in a thread."""
