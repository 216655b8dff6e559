"""Skills as the owner meets them, and the tools that the packs are made of."""
