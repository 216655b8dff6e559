"""What is used rises, and what is not sinks."""
