"""Where links and paths lead, and those that lead nowhere."""
