"""Words, sentences, numbers and units. Nothing here imports from the rest of the project."""
