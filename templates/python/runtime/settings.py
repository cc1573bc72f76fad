"""What the runtime needs to know of the API. A package gets a generated file instead."""

#: The convention of methods: that of the `target`, `microsoft` or `platform`.
COM: str = "target"
