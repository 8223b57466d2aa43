"""Pictures of a board, for the dashboard and for print. It is handed numbers; it never solves."""
