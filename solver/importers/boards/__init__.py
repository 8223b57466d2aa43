"""Finds the board in other people's files.

Each format is parsed into the same tree of named values. One scanner looks through it for pairs of
whole numbers near a word that gives their kind, and one judge decides whether they are one board.
"""
