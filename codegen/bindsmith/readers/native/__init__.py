"""Bindsmith's own format, in YAML and JSON."""

from bindsmith.readers.native.reader import read

__all__ = ["read"]
