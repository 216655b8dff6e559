"""Running the cycles and the curators: by the clock, on command, and never in the way."""
