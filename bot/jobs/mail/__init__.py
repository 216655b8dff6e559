"""Mail: sending what was approved, filing it in a folder, and keeping what was sensed."""
