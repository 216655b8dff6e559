"""The language of drafts: what is asked for, plain wording, and changes to it."""
