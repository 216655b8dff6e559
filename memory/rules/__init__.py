"""Corrections, the rules that grow out of them, and making those rules hold."""
