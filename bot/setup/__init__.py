"""`jotkeep setup` and `jotkeep doctor`."""
