"""Carrying notes in and out: `export`, `import` and `compact`."""
