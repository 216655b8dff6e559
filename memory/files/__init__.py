"""Files that the owner sends or drops in: keeping, reading and digesting them."""
