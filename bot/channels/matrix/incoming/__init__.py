"""From the homeserver to the inbox."""
