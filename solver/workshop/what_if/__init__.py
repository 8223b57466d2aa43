"""What the solo mean would be with one more jump."""
