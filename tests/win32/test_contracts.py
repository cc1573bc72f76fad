"""What the reader adds to the real data: shared IIDs, size fields and kept pointers."""

import pytest

import bindsmith
from bindsmith.model.items import Function, Interface, Record
from bindsmith.readers.win32.corrections import CORRECTIONS
from tests.support import load_api
from tests.win32.inputs import INPUTS, whole

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("kind", INPUTS)]


def params_of(api):
    found = {}
    for item in api.items:
        if type(item) is Function:
            found |= {f"{item.name}.{p.name}": p for p in item.params}
        elif type(item) is Interface:
            for method in item.methods:
                found |= {
                    f"{item.name}.{method.name}.{p.name}": p for p in method.params
                }
    return found


def test_the_corrections_list_every_shared_iid(kind):
    """A whole run finds shared IIDs by itself. One with `--only` has just the list."""
    shared = [i for i in whole(kind).items if type(i) is Interface and i.shared_iid]
    assert len(shared) > 15
    assert [
        i.name for i in shared if i.name not in CORRECTIONS.shared_iids.get(i.iid, ())
    ] == []


def test_an_iid_is_shared_with_an_interface_that_is_not_read(kind, tmp_path):
    only = ["IPortableDevice", "IDebugHostType", "IDebugHostTypeSignature"]
    api = load_api([INPUTS[kind]()], only=only[:1])
    marks = {i.name: i.shared_iid for i in api.items if type(i) is Interface}
    assert marks["IPortableDevice"] and not marks["IPortableDeviceValues"]
    assert "IPortableDeviceConnector" not in marks
    result = bindsmith.import_api(INPUTS[kind](), only=only, out=tmp_path / "api.json")
    assert result.warnings == ()


def test_a_length_of_what_the_callee_allocates_makes_no_slice(kind):
    params = params_of(whole(kind))
    for name in (
        "IPMDeploymentManager.GetLicenseChallenge.ppbKID",
        "IKnownFolderManager.GetFolderIds.ppKFId",
        "ITsSbGlobalStore.EnumerateTargets.pVal",
        "IRowset.GetNextRows.prghRows",
        "IWMDMRevoked.GetRevocationURL.ppwszRevocationURL",
    ):
        assert (params[name].array, params[name].length) == (True, None), name
    for name in (
        "GetWriteWatch.lpAddresses",
        "IEnumMediaTypes.Next.ppMediaTypes",
        "GetPackagesByPackageFamily.packageFullNames",
        "VariantToStringArray.prgsz",
    ):
        assert params[name].length, name


def test_methods_and_odbc_keep_pointers_too(kind):
    params = params_of(whole(kind))
    assert params["IStreamAsync.ReadAsync.lpOverlapped"].retained
    assert params["SQLBindCol.StrLen_or_Ind"].retained
    assert not params["IStreamAsync.OverlappedResult.lpOverlapped"].retained


def test_which_first_fields_hold_the_size(kind):
    records = [i for i in whole(kind).items if type(i) is Record and i.fields]
    sized = {record.name for record in records if record.fields[0].default}
    assert sized >= {
        "WINTRUST_DATA",
        "SYMBOL_INFO",
        "OSVERSIONINFOEXW",
        "STARTUPINFOEXW",
    }
    assert sized.isdisjoint(
        {"SYMBOL_INFO_PACKAGE", "CONSOLE_CURSOR_INFO", "SHITEMID", "BLOB"}
    )


def test_numbers_that_are_named_like_one_and_are_several(kind):
    params = params_of(whole(kind))
    assert params["IDirect3DDevice9.GetClipPlane.pPlane"].length == 4
    for name in (
        "IDirect3DDevice9.CreateVertexShader.pFunction",
        "JetRestore2W.sz",
        "ShowHideMenuCtl.lpInfo",
        "ucal_setDefaultTimeZone.zoneID",
    ):
        assert params[name].array, name
