"""Carrying notes in and out: export, import, compact, backup, restore and sync."""
