"""`volatile` in the two halves of a HAT file."""

from tests.arrays.test_reading import edited, warnings_of
from tests.support import meaning


def test_the_toml_keeps_volatile_beside_the_const_of_the_c_half(tmp_path):
    path = edited(tmp_path, '"const double *"', '"volatile double *"')
    by = meaning(path)["functions"]["scale"]["params"][2]["by"]
    assert by["type"] == "const volatile f64*"


def test_volatile_in_the_c_half_alone_is_reported(tmp_path):
    (warning,) = warnings_of(edited(tmp_path, "double *by", "volatile double *by"))
    assert "`by` of `scale` is volatile in C and not in the TOML" in str(warning)
