"""A design for other tools: a spreadsheet's jump list, a transition matrix and a PRISM model."""
