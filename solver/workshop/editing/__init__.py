"""Changes that a user makes by hand: to one cell, to a rule, or to the size."""
