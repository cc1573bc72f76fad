from tests.python.conftest import workshop  # noqa: F401
