"""Teachers' lists and decks. `items` and `decks` read a text, and `files` opens a file."""
