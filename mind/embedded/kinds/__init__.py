"""Which kind of thing a text is: rules narrow the choice, and a classifier makes it."""
