"""Steps between reading and rendering. None of them knows a language or an API."""
