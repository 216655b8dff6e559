"""What comes up again and again, and what it grows into."""
