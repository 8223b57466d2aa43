"""The game file: a whole game as one web page, which plays with no server or network."""
