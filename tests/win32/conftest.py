from tests.win32.inputs import no_collector  # noqa: F401
