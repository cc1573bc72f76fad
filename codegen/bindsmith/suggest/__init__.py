"""Guesses at what a header leaves unsaid, as a draft overlay for a person to review.

No rule here writes `safe`. Where two guesses are possible, a rule takes the one whose
mistake leaks or refuses, and not the one whose mistake frees too early.
"""
