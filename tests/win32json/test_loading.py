import pytest

from bindsmith import BindsmithError
from bindsmith.model.diagnostics import Log
from bindsmith.readers import Request
from bindsmith.readers.win32json import read
from tests.support import load_api
from tests.win32json.namespaces import (
    by_name,
    checked,
    function,
    kind,
    native,
    ref,
    slot,
    struct,
    write,
)


@pytest.fixture
def api(tmp_path):
    folder = tmp_path / "api"
    folder.mkdir()
    enum = kind("Enum", "Gear", Values=[{"Name": "GEAR_PARK", "Value": 0}])
    write(
        folder,
        "A.Main",
        types=[struct("Car", slot("wheel", ref("Wheel", "Parts"))), enum],
    )
    size = slot("size", native("Byte"))
    write(folder, "Parts", types=[struct("Wheel", size), struct("Spare", size)])
    return folder


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("Car", {"Car", "Wheel"}),
        ("[BC]?r", {"Car", "Wheel"}),
        ("GEAR_*", {"Gear"}),
        ("A.*", {"Car", "Gear", "Wheel"}),
        ("Parts", {"Wheel", "Spare"}),
        ("Parts.Spare", {"Spare"}),
    ],
)
def test_only_what_is_needed_is_parsed(api, pattern, names):
    (api / "Broken.json").write_text('{"Name":"Wheel","TargetKind":')
    assert set(by_name(api, pattern)) == names
    with pytest.raises(BindsmithError, match=r"Broken\.json"):
        checked(api)


def test_a_pattern_that_matches_nothing_gives_what_a_hint_needs(api):
    assert set(by_name(api, "Gear", "Sprae")) == {"Gear", "Spare"}


def test_the_parent_folder_and_its_version(api):
    (api.parent / "version.txt").write_text("1.2\r\n")
    found = checked(api.parent)
    assert (found.version, found.modules) == ("1.2", ["A.Main", "Parts"])
    assert "win32json 1.2" in found.origin and "MIT" in found.origin


def test_one_file_folds_its_needs_in(api):
    path = api / "A.Main.json"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert set(by_name(path)) == {"Car", "Gear", "Wheel"}
    assert checked(path).modules == ["A.Main"]


def test_a_missing_sibling(api):
    (api / "Parts.json").unlink()
    with pytest.raises(BindsmithError, match=r"(?s)Main\.json:4:3: .*put Parts\.json"):
        checked(api / "A.Main.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", r"Parts.json:1:1: .*truncated"),
        (b'{"Constants": [],\n "Types": [', r"Parts.json:2:12: .*truncated"),
        (b'{"Constants": [],\n "Types": oops}', r"Parts.json:2:11: .*malformed"),
        (b'{"Constants": [],\n "Types": 7}', r"Parts.json:2:11: Expected `array`"),
        (b'{"Types": [\n{"Kind": "Blob"}]}', r"Parts.json:2:10: .*Blob"),
        (b'{"Types": [\n{"Kind": "Blob"}, ', r"Parts.json:2:\d+: .*truncated"),
        (b'{"Types": 7, oops', r"Parts.json:1:\d+: .*malformed"),
        (b'{"Constants": [{"Name": "\xff"}]}', r"Parts.json.*UTF-8"),
        (b"{}", r"Parts.json:1:1: .*`Constants`"),
    ],
)
def test_bad_files(api, content, message):
    (api / "Parts.json").write_bytes(content)
    with pytest.raises(BindsmithError, match=message):
        checked(api)


def test_an_empty_folder(tmp_path):
    with pytest.raises(BindsmithError, match=r"no \.json files"):
        checked(tmp_path)


def test_files_of_one_folder_share_their_types(api):
    write(api, "B", types=[struct("Bike", slot("wheel", ref("Wheel", "Parts")))])
    found = load_api([api / "A.Main.json", api / "B.json"])
    assert [item.module for item in found.items if item.name == "Wheel"] == ["Parts"]
    assert "Spare" not in {item.name for item in found.items}


def test_upper_case_extensions_and_the_files_that_a_mac_adds(api):
    (api / "Parts.json").rename(api / "Parts.JSON")
    (api / "._Parts.json").write_bytes(b"\0\5\26\7")
    assert set(by_name(api)) == {"Car", "Gear", "Wheel", "Spare"}


def test_an_unknown_attribute_is_a_warning(api):
    write(api, "B", functions=[function("Go", slot("it", native("Byte"), "out"))])
    log = Log()
    read([api], Request(), log)
    found = [(warning.message, warning.hint) for warning in log.warnings]
    assert found == [("the attribute `out` is ignored", "did you mean `Out`?")]
