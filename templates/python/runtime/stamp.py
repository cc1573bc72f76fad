"""What tells an extension that is out of date. A package gets a generated file instead."""

STAMP: str = ""
