"""One module for each command, each with a `run` that takes the parsed arguments."""
