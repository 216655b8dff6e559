"""How the owner writes: measured from their own words, kept in VOICE.md, read for drafts."""
