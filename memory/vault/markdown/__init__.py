"""One file's markdown: its bytes, its entries, and words that stay words in it."""
