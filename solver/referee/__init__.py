"""Holds someone else’s game against the rules: its log, or the lengths of many games."""
