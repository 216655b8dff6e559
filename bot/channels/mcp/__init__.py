"""Coding agents, over the Model Context Protocol."""
