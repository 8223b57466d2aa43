"""Workbooks, read as their sheets show them. The way in is reader.py."""
