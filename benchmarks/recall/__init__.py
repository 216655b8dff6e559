"""First-person questions over a vault of filed notes, some of them with no answer there."""
