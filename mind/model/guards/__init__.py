"""What a reply must pass before any of it reaches the vault or the owner."""
