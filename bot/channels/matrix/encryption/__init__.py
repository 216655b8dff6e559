"""End-to-end encryption, on nio's Olm machine."""
