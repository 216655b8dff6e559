"""Language in, typed values out. Nothing here writes a file or words a receipt."""
