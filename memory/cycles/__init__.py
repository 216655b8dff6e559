"""The passes that keep the memory small: reflect, daily, weekly and monthly."""
