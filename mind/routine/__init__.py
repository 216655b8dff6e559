"""The language of when to speak first: timetables, checks, and requests to change them."""
