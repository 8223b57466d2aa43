"""A design for other tools: a jump list, its moves, a matrix, a PRISM model and a solution."""
