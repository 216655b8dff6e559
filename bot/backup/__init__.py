"""One archive that holds all of a home: making it, and unpacking it."""
