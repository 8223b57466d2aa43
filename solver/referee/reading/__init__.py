"""Reads the moves in a log, or the lengths of games, from the text that a program wrote."""
