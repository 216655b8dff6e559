"""How a turn works, whatever it is about: what arrives, what is sent, and what it offers."""
