"""The checks of what is outside the home. `setup` shares them with `doctor`."""
