"""Figures for one piece playing alone, and for each jump."""
