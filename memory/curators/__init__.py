"""The passes that keep the memory true. They only propose."""
