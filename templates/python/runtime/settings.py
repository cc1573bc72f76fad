"""What the runtime needs to know of the API. A package gets a generated file instead."""

#: The calling convention of methods: `target`, `microsoft` or `platform`.
COM: str = "target"
