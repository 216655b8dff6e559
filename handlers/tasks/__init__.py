"""Ticks, drops, changes, reminders and Snooze."""
