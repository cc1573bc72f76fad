from pathlib import Path

import pytest

from tests.python.conftest import workshop  # noqa: F401
from tests.rust.crates import Crate

HERE = Path(__file__).parent
HEADER, OVERLAY = HERE / "pantry.h", HERE / "pantry.overlay.yaml"


def sanitized_crate(folder, header, overlay, **options):
    """Its programs run under AddressSanitizer, which also finds leaks."""
    crate = Crate(folder, header, overlay=[overlay], **options)
    crate.flags = ["-Zsanitizer=address"]
    crate.env["RUSTC_BOOTSTRAP"] = "1"
    return crate


@pytest.fixture(scope="module")
def pantry(workshop):  # noqa: F811
    library = workshop.compile(HERE / "pantry.c")
    return workshop.load(HEADER, "pantry", library, overlay=[OVERLAY], strict=True)
