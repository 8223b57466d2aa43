"""Parses source code in any usual language, without running it. It starts in parser.py."""
