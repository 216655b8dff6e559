"""What the bot reads by itself: calendars, mail, the screen, measurements and commits."""
