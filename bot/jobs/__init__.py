"""What the tick runs in the background."""
