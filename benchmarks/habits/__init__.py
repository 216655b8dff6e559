"""A simulated owner teaches the embedded mind ten filing habits."""
