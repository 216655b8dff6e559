"""Carrying notes into the vault and out of it."""
