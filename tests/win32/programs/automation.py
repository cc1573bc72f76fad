"""Runs under Wine, beside spy.c, and prints what is left over after each part."""

import copy
import ctypes
import gc
import os
import sys
from pathlib import Path

import api
from api import BSTR, VARIANT

spy = ctypes.CDLL("spy")
spy.spy_object.restype = ctypes.c_void_p
spy.spy_bits.restype = ctypes.c_int64
NO_IID = "00000000-0000-0000-0000-000000000000"


def refuses(kind, action, *arguments):
    try:
        action(*arguments)
    except kind:
        return True
    return False


def invoke(target, member, argument):
    params = api.DISPPARAMS(rgvarg=[argument], cArgs=1)
    del argument
    return target.Invoke(member, NO_IID, 0, 1, params)[0]


def text():
    made = BSTR("a\0b\U0001f600\ud800")
    assert (spy.spy_live(), api.SysStringLen(made)) == (1, 6)
    assert f"{made}" == str(made) == "a\0b\U0001f600\ud800" == made != "a"
    assert api.SysStringLen("a\0") == 2 and api.VarBstrFromI4(7, 0, 0) == "7"
    given = api.VarBstrFromI4(42, 0, 0)
    assert (str(given), spy.spy_live()) == ("42", 2)
    api.SysFreeString(given)
    assert refuses(ValueError, api.SysFreeString, given)
    assert refuses(ValueError, str, given)
    assert refuses(TypeError, api.SysStringLen, 1.5)
    assert (str(BSTR()), str(BSTR("")), repr(BSTR("a"))) == (
        "",
        "",
        "<Owned[BSTR] 'a'>",
    )


def values():
    for value, tag, bits in [
        (None, 0, 0),
        (True, 11, 0xFFFF),
        (-2, 3, 0xFFFFFFFE),
        (2**31, 20, 2**31),
        (2**64 - 1, 21, -1),
        (1.5, 5, 0x3FF8 << 48),
        (ctypes.c_int8(-2), 16, 0xFE),
    ]:
        made = VARIANT(value)
        assert (spy.spy_tag(ctypes.byref(made)), spy.spy_bits(ctypes.byref(made))) == (
            tag,
            bits,
        )
        plain = getattr(value, "value", value)
        assert made.value == plain and type(made.value) is type(plain)
    assert refuses(OverflowError, VARIANT, 2**64) and refuses(TypeError, VARIANT, [1])
    assert refuses(TypeError, api.VariantClear, "written")
    assert refuses(TypeError, VARIANT().close)
    with VARIANT("old") as changed:
        api.VariantChangeType(changed, "300", 0, api.VT_I2)
        assert (changed.value, spy.spy_live()) == (300, 0)
        api.VariantChangeType(changed, 1.5, 0, api.VT_DATE)
        assert refuses(TypeError, getattr, changed, "value") and changed.date == 1.5
    by_fields = VARIANT(vt=api.VT_BSTR, bstrVal="5")
    api.VariantChangeType(by_fields, by_fields, 0, api.VT_I4)
    assert by_fields.value == 5
    one = VARIANT("a")
    other = copy.copy(one)
    assert (one == other == "a", repr(one), str(one)) == (
        True,
        "<VARIANT VT_BSTR 'a'>",
        "a",
    )
    part = one.bstrVal
    one.close()
    assert refuses(ValueError, str, part) and (one.value, other.value) == (None, "a")
    one.vt, one.bstrVal = api.VT_BSTR, "b"
    held = ["c"]
    api.VariantChangeType(held, 7, 0, api.VT_BSTR)
    assert (held[0].value, api.PROPVARIANT("d").value, spy.spy_live()) == ("7", "d", 3)
    room = [None]
    api.VariantChangeType(room, 8, 0, api.VT_BSTR)
    assert (room[0].value, spy.spy_live()) == ("8", 4)


def dispatch():
    target = api.IDispatch.from_raw(spy.spy_object())
    echo = invoke(target, 0, "x\0y")
    assert (echo.value, spy.spy_live()) == ("x\0y", 2)
    same = invoke(target, 0, VARIANT(target))
    assert (same.vt, same.value) == (api.VT_DISPATCH, target)

    # Programs of the first release clear a result, or free its text, themselves.
    api.VariantClear(invoke(target, 1, 42))
    api.SysFreeString(invoke(target, 1, 42).bstrVal)
    api.VariantClear(echo.detach())

    assert refuses(api.ComError, invoke, target, 2, None)
    try:
        invoke(target, 2, None)
    except api.ComError as error:
        info = error.results[1]
    assert (str(info.bstrDescription), spy.spy_live()) == ("no such member", 4)
    api.SysFreeString(info.bstrSource)


def members():
    """An owner frees each member once, whether or not the program frees it too."""
    target = api.IDispatch.from_raw(spy.spy_object())

    def inside(variant):
        return variant.Anonymous.Anonymous.Anonymous

    text = inside(invoke(target, 1, 42)).bstrVal
    assert (str(text), spy.spy_live()) == ("42", 2)
    api.raw.SysFreeString(text)
    result = invoke(target, 1, 42)
    api.raw.SysFreeString(int(result.bstrVal))
    assert invoke(target, 1, 42).Anonymous.Anonymous.vt == api.VT_BSTR
    result = invoke(target, 0, target)
    result.pdispVal.raw.AddRef()
    result.pdispVal.raw.Release()
    assert result.value == target
    inside(result).pdispVal.raw.Release()
    assert (result.value, spy.spy_live()) == (None, 1)

    def with_array():
        array = api.SafeArrayCreateVector(api.VT_I4, 0, 3)
        made = invoke(target, 0, VARIANT(vt=0x2000 | api.VT_I4, parray=array))
        api.SafeArrayDestroy(array)
        return made

    array = with_array().parray
    assert api.SafeArrayGetDim(array) == 1 and spy.spy_live() > 1
    del array
    assert spy.spy_live() == 1
    api.SafeArrayDestroy(with_array().parray)
    api.SafeArrayDestroy(with_array().parray.contents)
    api.raw.SafeArrayDestroy(inside(with_array()).parray)
    api.VariantClear(VARIANT(vt=0x2000 | api.VT_I4, parray=with_array().parray))
    api.VariantClear(VARIANT(vt=api.VT_BSTR, bstrVal=invoke(target, 1, 42).bstrVal))


class Echo(api.IDispatch):
    kept = None

    def Invoke(self, member, iid, locale, flags, params):
        plain = VARIANT(vt=8, bstrVal=BSTR("plain"))
        given = [params.rgvarg[0].value, self.kept, plain]
        return given[member], api.EXCEPINFO(bstrSource="echo"), 0


def implemented():
    echo = Echo()
    echo.kept = VARIANT("kept")
    target = echo.cast(api.IDispatch)
    found = [invoke(target, member, "mine").value for member in (0, 1, 1, 2)]
    assert (found, spy.spy_live()) == (["mine", "kept", "kept", "plain"], 1)
    assert invoke(target, 0, echo).value == target


class BytesPath:
    def __fspath__(self):
        return os.fsencode(sys.executable)


def paths():
    assert str(BSTR(Path("a\ud800"))) == "a\ud800" == VARIANT(Path("a\ud800")).value
    assert str(api.SysAllocStringLen(Path("ab"))) == "ab"
    wanted = os.stat(sys.executable).st_file_attributes
    for path in (Path(sys.executable), BytesPath()):
        assert api.GetFileAttributesW(path) == wanted
    assert refuses(ValueError, api.GetFileAttributesW, Path("a\0b"))
    assert ctypes.wstring_at(api.STATSTG(pwcsName=Path("ab")).pwcsName) == "ab"
    assert refuses(ValueError, lambda: api.STATSTG(pwcsName=Path("a\0b")))


assert spy.spy_start() == 0
for each in (text, values, dispatch, members, implemented, paths):
    each()
    gc.collect()
    print(spy.spy_live())
left_until_exit = VARIANT("end")
