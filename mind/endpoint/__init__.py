"""Calls to an OpenAI-compatible server, for the model mind and for media."""
