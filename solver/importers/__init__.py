"""Other people's files: boards in any shape, and teachers' lists. The core never loads this."""
