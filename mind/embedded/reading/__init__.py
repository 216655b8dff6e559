"""One reader for each kind: it takes a text, already trimmed to its point, and fills the fields."""
