"""Getting a change onto disk and into git, exactly once."""
