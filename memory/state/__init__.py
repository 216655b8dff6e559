"""state.db: what is in flight or already delivered. Losing it loses no knowledge."""
