"""What the clock starts: reminders and background jobs."""
