"""The ways in which a stored sentence can have stopped being true."""
