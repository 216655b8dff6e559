"""Copying a folder of markdown into the vault. `drafting.draft_import` puts the parts together."""
