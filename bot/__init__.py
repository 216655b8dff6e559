"""The process: command line, settings, wiring, channels, inbox and outbox."""
