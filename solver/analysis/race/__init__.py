"""Figures for all the players together: who wins, and when."""
