"""The command that brings shipped skills and templates up to date."""
