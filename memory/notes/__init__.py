"""Where each kind of thing is kept, and how its line reads."""
