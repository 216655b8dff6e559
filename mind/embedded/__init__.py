"""The mind that needs no key: rules, word lists and a small classifier. English only."""
