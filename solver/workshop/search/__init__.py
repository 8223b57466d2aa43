"""The searches that bring a board to a target: a new one, a tuned one, or fairer seats."""
