"""The first stage: any format becomes a tree of named values. It starts in formats.py."""
