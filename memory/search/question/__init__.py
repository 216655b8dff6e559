"""What the words of a question mean to a search."""
