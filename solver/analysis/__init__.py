"""Compiles a game into a chain, and turns the chain into figures about the game."""
