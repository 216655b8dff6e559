"""Keeping the vault in step with a git remote."""
