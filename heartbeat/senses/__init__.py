"""Read-only adapters to the world, and the flow of what they sense into the vault."""
