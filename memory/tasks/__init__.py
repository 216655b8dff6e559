"""Tasks and list items: checkbox lines under user/."""
