"""The conversation: one module for each thing a person does, and all wording of replies."""
