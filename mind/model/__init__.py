"""The model mind: any OpenAI-compatible endpoint, trusted only as far as code can check it."""
