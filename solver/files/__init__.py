"""The project's own formats: the board file, its schema, and share links."""
