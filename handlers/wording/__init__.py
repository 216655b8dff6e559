"""Wording that several handlers share, and its translation."""
