"""The commands that set the bot up and check it."""
