"""The pictures on cells, jumps and cards: a user's own, and a few that are built in."""
