"""Plain immutable data that describes an API, with source positions."""
