"""Reading what a stored line claims, and what newer words say has changed."""
