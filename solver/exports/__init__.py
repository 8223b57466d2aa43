"""A design for other tools: a jump list, a table of moves, a matrix and a PRISM model."""
