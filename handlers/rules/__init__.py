"""Corrections and instructions, and the rules that come of them."""
