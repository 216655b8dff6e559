"""Comparing sentences: the same, opposed, or a claim at all."""
