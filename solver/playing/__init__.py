"""A game as players play it: the loop, and the strategies by which they choose."""
