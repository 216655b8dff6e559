"""Joining two versions of a vault, by line and by block id. Nothing here writes a file."""
