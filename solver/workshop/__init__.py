"""Changing boards: single edits, the what-if map, and the searches that design to a target."""
