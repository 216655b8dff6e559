"""Whether any text makes a regular expression or a parser run away."""
