"""The distribution of a chain's time to its end."""
