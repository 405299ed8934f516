"""Choosing sentences under a budget, trimming them, and putting them in reading order."""
