"""What the clock starts: reminders, the briefing, nudges, senses and background jobs."""
