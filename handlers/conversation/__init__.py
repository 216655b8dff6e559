"""Messages, replies and buttons, whatever they are about."""
