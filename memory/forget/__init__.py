"""Forget, the one change that cannot be undone."""
