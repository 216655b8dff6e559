"""Notes, logs and mail as sentences: when each was said, of whom, and about what."""
