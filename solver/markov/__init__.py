"""Absorbing Markov chains: structure, solves and the distribution of their length. No game."""
