"""Personal patterns: what, in the owner's days, tends to follow what."""
