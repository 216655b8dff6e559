"""What the sentences of a letter do: ask, promise, or show that a promise was kept."""
