"""What every layer uses: array types, caching, progress, and budgets of work."""
