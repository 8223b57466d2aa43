"""The second stage: collects each group of jumps in a tree. It starts in scanner.py."""
