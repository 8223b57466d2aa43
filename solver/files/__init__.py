"""Reading and writing: format 1, the shapes that other people save, exports and share links."""
