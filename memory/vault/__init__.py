"""The markdown folder: reading it as people save it, and describing changes to it."""
