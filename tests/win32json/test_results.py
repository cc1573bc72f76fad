"""Who owns a handle, and what counts as failure."""

import pytest

from bindsmith.model.index import Index
from bindsmith.passes.calls.failures import Infallible, LastError
from bindsmith.passes.calls.planner import plan_call
from tests.win32json.namespaces import (
    by_name,
    function,
    kind,
    native,
    pointer,
    ref,
    slot,
    struct,
    typedef,
    write,
)

DESTRUCTORS = {"HANDLE": "CloseHandle", "HKEY": "RegCloseKey", "BSTR": "SysFreeString"}


def planned(folder, routine, method=False):
    types = [typedef(h, native("IntPtr"), FreeFunc=f) for h, f in DESTRUCTORS.items()]
    types += [
        typedef("BOOL", native("Int32")),
        struct("Info", slot("cbSize", native("UInt32"))),
    ]
    types.append(kind("Com", "IUser", Methods=[routine]))
    freeing = [function(f, slot("it", ref(h))) for h, f in DESTRUCTORS.items()]
    write(folder, types=types, functions=[*freeing, routine])
    items = by_name(folder)
    found = items["IUser"].methods[0] if method else items[routine["Name"]]
    return plan_call(found, Index(items.values()))


@pytest.mark.parametrize(
    ("name", "handle", "from_function", "from_method"),
    [
        ("CreateFileW", "HANDLE", True, False),
        ("OpenProcessToken", "HANDLE", True, False),
        ("GetCurrentProcess", "HANDLE", False, False),
        ("CreateActCtxW", "HANDLE", False, False),
        ("OpenPrinterW", "HANDLE", False, False),
        ("RegOpenKeyExW", "HKEY", True, False),
        ("ClusterRegOpenKey", "HKEY", False, False),
        ("GetName", "BSTR", True, True),
    ],
)
def test_only_what_is_clearly_made_is_closed(
    tmp_path, name, handle, from_function, from_method
):
    routine = function(
        name, slot("out", pointer(ref(handle)), "Out"), ReturnType=ref(handle)
    )
    for method, owned in ((False, from_function), (True, from_method)):
        call = planned(tmp_path, routine, method)
        destructors = [destructor.name for destructor in call.destructors]
        assert destructors == [DESTRUCTORS[handle]] * (2 if owned else 0)


@pytest.mark.parametrize(
    ("name", "returns", "fails_with", "keeps_return"),
    [
        ("DeleteFileW", ref("BOOL"), (0,), False),
        ("GetMessageW", ref("BOOL"), (-1,), True),
        ("PathFileExistsW", ref("BOOL"), (), True),
        ("CreateFileW", ref("HANDLE"), (0, -1), True),
        ("GetStdHandle", ref("HANDLE"), (-1,), True),
        ("VirtualAlloc", pointer(native("Void")), (0,), True),
        ("TlsGetValue", pointer(native("Void")), (), True),
        ("LocalFree", pointer(native("Void")), (), True),
    ],
)
def test_failures(tmp_path, name, returns, fails_with, keeps_return):
    call = planned(tmp_path, function(name, ReturnType=returns, SetLastError=True))
    assert call.failure == (LastError(fails_with) if fails_with else Infallible())
    assert bool(call.returned) == keeps_return


def test_a_struct_that_starts_with_its_size_is_no_result(tmp_path):
    call = planned(tmp_path, function("Get", slot("info", pointer(ref("Info")), "Out")))
    assert (call.arguments[0].role, call.arguments[0].mutable) == ("reference", True)
