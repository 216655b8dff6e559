"""What a stored sentence claims, and what a newer one says has changed."""
