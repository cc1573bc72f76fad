"""The stamp that reveals a stale extension. A package gets a generated file instead."""

STAMP: str = ""
