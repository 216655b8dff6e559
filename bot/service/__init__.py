"""The life of `jotkeep run`: its loops, its sign of life, its size and its end."""
