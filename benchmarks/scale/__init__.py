"""Speed, memory and cost in a vault of 1,000 notes, and in one of ten times that."""
