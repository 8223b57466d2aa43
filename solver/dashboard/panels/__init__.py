"""The tabs beside the board. Each has its `sections` of HTML, and any `ACTIONS` that they make."""
