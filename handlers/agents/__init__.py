"""What a coding agent may do. It reads strangers' text, so it is not heard as the owner is."""
