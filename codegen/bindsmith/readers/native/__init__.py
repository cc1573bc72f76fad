"""Bindsmith's own format, in YAML and JSON."""
