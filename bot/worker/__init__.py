"""Taking what waits in the inbox through its turn, exactly once."""
