"""Ways to solve (I − Q)x = b, one a file. methods.py chooses, and proof.py checks the answer."""
