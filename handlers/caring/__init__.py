"""Settling in, and seeing how things stand: set-up in chat, status and export."""
