"""Handles as objects: their methods, and what each result depends on."""
