"""Each channel translates between one platform and neutral messages, and does nothing else."""
