"""The terminal: one session, shown as a chat or as JSON Lines."""
