"""Changing a board: single edits, every what-if at once, and the search for a target."""
