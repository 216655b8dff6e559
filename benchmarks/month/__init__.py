"""A rehearsed month of briefings and nudges."""
