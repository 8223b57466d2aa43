"""Plays many games with real rolls, and holds them against the exact figures."""
