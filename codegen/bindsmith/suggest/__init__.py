"""Guessing what a header leaves unsaid, as a draft overlay for a person to review.

No rule here writes `safe`. If two guesses are possible, a rule prefers the one that
would leak or refuse a call when wrong, over the one that would free too early.
"""
