"""Times as people type them, resolved on the owner's wall clock."""
