"""The third stage: chooses the groups that are the board, and its size. It starts in choice.py."""
