"""What the vault says twice."""
