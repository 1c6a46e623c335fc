"""Files to plain data. No GL."""
