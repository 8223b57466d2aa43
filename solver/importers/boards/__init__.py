"""Finds the board in other people's files. The way in is reader.py, which runs three stages.

1. parse/ turns each format into the same tree of named values.
2. scan/ looks through it for pairs of whole numbers, and for words that say they are jumps.
3. judge/ decides whether they are one board, and settles its size.

The stages share tree.py, words.py, pairs.py and sizes.py.
"""
