"""Proposed changes to the vault, and the list of those that await the owner."""
