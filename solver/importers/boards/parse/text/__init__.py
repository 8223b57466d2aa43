"""Parses plain text, CSV and Markdown, a line at a time. It starts in parser.py."""
