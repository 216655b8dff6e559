"""The owner's skills, and the tools of the work, personal and writing packs."""
