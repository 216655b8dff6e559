"""The ways of saying a time, one family to a file."""
