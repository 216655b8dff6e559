"""The vault, its history, and the state database."""
