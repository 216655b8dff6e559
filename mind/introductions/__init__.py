"""Whether some words answer a question of the set-up. If not, they are a message like any other."""
