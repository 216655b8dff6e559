"""The heartbeat: detectors offer candidates, and a gate passes at most one."""
