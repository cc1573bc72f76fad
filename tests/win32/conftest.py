from tests.win32.inputs import lasting_cache  # noqa: F401
