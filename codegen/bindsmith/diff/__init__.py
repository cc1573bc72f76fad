"""Comparing two versions of an API: what breaks, and for whom."""
