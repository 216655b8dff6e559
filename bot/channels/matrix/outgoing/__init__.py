"""From the outbox to the owner's room."""
