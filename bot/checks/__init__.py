"""What `doctor` looks at. `setup` shares the checks of the connections."""
