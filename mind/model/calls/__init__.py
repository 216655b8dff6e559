"""Getting an answer from the endpoint, or the reason why there is none."""
