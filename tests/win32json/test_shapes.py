import pytest

from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Opaque, Record
from bindsmith.model.targets import SELECTORS
from bindsmith.model.types import Named
from bindsmith.passes.calls.planner import plan_call
from tests.win32json.namespaces import (
    GUID,
    by_name,
    checked,
    constant,
    function,
    kind,
    native,
    pointer,
    ref,
    several,
    slot,
    struct,
    typedef,
    write,
)

U32, VOID = native("UInt32"), native("Void")
PWSTR, OBJECT, IID = ref("PWSTR"), pointer(pointer(VOID)), pointer(native("Guid"))
TEXT = [
    typedef("PWSTR", pointer(native("Char"))),
    typedef("PSTR", pointer(native("Byte"))),
    typedef("BSTR", pointer(native("Char"))),
    typedef("LPARAM", native("IntPtr")),
]
UNKNOWN = ref("IUnknown", "System.Com", "Com")
BYTES_IN_FIRST = {"Kind": "MemorySize", "BytesParamIndex": 0}


@pytest.mark.parametrize(
    ("type_", "attrs", "spelled", "role", "facts"),
    [
        (PWSTR, ["In", "Const"], "const char16*", "text", {"string": True}),
        (ref("PSTR"), ["In", "Const"], "const char*", "text", {"string": True}),
        (PWSTR, ["In", "NotNullTerminated"], "PWSTR", "value", {"string": False}),
        (PWSTR, ["In", "NullNullTerminated"], "PWSTR", "value", {"string": False}),
        (ref("BSTR"), ["In"], "BSTR", "value", {"string": False}),
        (PWSTR, ["Out"], "PWSTR", "value", {"array": True}),
        (pointer(PWSTR), ["Out", "Const"], "const char16**", "result", {}),
        (pointer(U32), ["Out", "Optional"], "u32*", "result", {"optional": True}),
        (pointer(U32), ["In", "Out"], "u32*", "reference", {"direction": "inout"}),
        (pointer(U32), ["Out", "Reserved"], "u32*", "zero", {"reserved": True}),
        (pointer(native("Byte")), ["Out"], "u8*", "value", {"array": True}),
        (several(U32, index=0), ["Out"], "u32*", "slice", {"length": "count"}),
        (several(U32, count=4), ["In", "Const"], "const u32*", "slice", {"length": 4}),
        (several(U32), ["Out"], "u32*", "value", {"array": True}),
        (several(U32, index=1), ["Out"], "u32*", "value", {"length": None}),
        (several(U32, index=9), ["Out"], "u32*", "value", {"length": None}),
        (
            pointer(U32),
            ["Out", BYTES_IN_FIRST],
            "u32*",
            "slice",
            {"byte_length": "count"},
        ),
        (
            ref("LPARAM"),
            ["Out", BYTES_IN_FIRST],
            "LPARAM",
            "value",
            {"direction": None},
        ),
        (UNKNOWN, ["In", "Const"], "IUnknown*", "object", {}),
        (several(UNKNOWN), ["In", "Const"], "IUnknown* const*", "value", {}),
        (
            pointer(UNKNOWN),
            ["Out", "DoNotRelease"],
            "IUnknown**",
            "object_result",
            {"borrowed": True},
        ),
        (
            OBJECT,
            ["Out", {"Kind": "FreeWith", "Func": "Free"}],
            "void**",
            "result",
            {"free": "Free"},
        ),
    ],
)
def test_parameter(tmp_path, type_, attrs, spelled, role, facts):
    first = slot("count" if role == "slice" else "index", U32, "In")
    call = function("Call", first, slot("pValue", type_, *attrs))
    write(
        tmp_path,
        types=TEXT,
        functions=[call, function("Free", slot("p", pointer(VOID)))],
    )
    items = by_name(tmp_path)
    argument = plan_call(items["Call"], Index(items.values())).arguments[1]
    assert (str(argument.param.type), argument.role) == (spelled, role)
    assert {name: getattr(argument.param, name) for name in facts} == facts


@pytest.mark.parametrize(
    ("guid", "between", "attrs", "roles"),
    [
        ("riid", 0, ["Out"], "iid request"),
        ("riid", 0, ["In", "Out"], "iid request"),
        ("wanted", 0, ["Out", "ComOutPtr"], "iid request"),
        ("riid", 1, ["Out"], "iid value request"),
        ("pRecordType", 0, ["Out"], "reference result"),
    ],
)
def test_only_an_iid_asks_for_an_interface(tmp_path, guid, between, attrs, roles):
    params = [slot(guid, IID, "In", "Const"), *[slot("flags", U32)] * between]
    write(tmp_path, functions=[function("Get", *params, slot("ppv", OBJECT, *attrs))])
    call = plan_call(by_name(tmp_path)["Get"], Index([]))
    assert " ".join(argument.role for argument in call.arguments) == roles


def test_nested_types_are_named_after_their_fields(tmp_path):
    bits = [struct(f"_{n}", slot("_bitfield", U32)) for n in "AB"]
    fields = slot("Anonymous1", ref("_A")), slot("Anonymous2", ref("_B"))
    rows = {"Kind": "Array", "Shape": None, "Child": ref("_Row")}
    nested = [
        struct("_U", *fields, nested=bits, kind_="Union"),
        struct("_Row", slot("x", U32), PackingSize=2),
    ]
    outer = struct(
        "S",
        slot("Anonymous", ref("_U")),
        slot("rows", rows),
        nested=nested,
        Architectures=["X86"],
    )
    write(tmp_path, types=[outer, struct("S_rows", slot("y", U32))])
    items = by_name(tmp_path)
    first, last = items["S"].fields
    assert (first.anonymous, first.type) == (True, Named("S_Anonymous", "Main"))
    assert (str(last.type), last.array) == ("S_rows_[1]", True)
    assert [field.anonymous for field in items["S_Anonymous"].fields] == [True, False]
    assert items["S_Anonymous"].union and items["S_rows_"].pack == 2
    assert items["S_Anonymous_Anonymous2"].targets == SELECTORS["i686"]
    assert items["S_rows_"].nested and not items["S_rows"].nested


def test_an_empty_struct_is_opaque_unless_held_by_value(tmp_path):
    user = struct("User", slot("a", pointer(ref("Far"))), slot("b", ref("Near")))
    write(tmp_path, types=[struct("Far"), struct("Near"), user])
    items = by_name(tmp_path)
    assert (type(items["Far"]), type(items["Near"])) == (Opaque, Record)


def test_constants_and_enums(tmp_path):
    def enum(name, base, value, **keys):
        values = [{"Name": f"{name}_ONE", "Value": value}]
        return kind("Enum", name, IntegerBase=base, Values=values, **keys)

    constants = [
        constant("FAILED", ref("HRESULT", "Foundation"), 0x80004005),
        constant("WHOLE", native("Single"), 1),
        constant("TEXT", native("String"), "a\\b"),
        constant("ID", native("Guid"), GUID),
        constant("KEY", ref("Key"), {"Fmtid": GUID, "Pid": 2}),
        constant("ARROW", PWSTR, 32512),
        constant("ROOT", ref("HKEY"), 0x80000000),
        constant("NOTHING", native("String"), None),
        constant("NO_SOCKET", ref("SOCKET"), 0xFFFFFFFF),
    ]
    types = [
        struct("Key", slot("set", native("Guid")), slot("id", U32)),
        typedef("HKEY", native("IntPtr")),
        typedef("SOCKET", native("UIntPtr")),
        kind("ComClassID", "Class", Guid=GUID),
        enum("Mask", "UInt32", -1, Flags=True),
        enum("Plain", None, 0x80000000, Scoped=True),
    ]
    write(tmp_path, constants=constants, types=TEXT + types)
    api, items, guid = checked(tmp_path), by_name(tmp_path), GUID.lower()
    names = ["FAILED", "WHOLE", "TEXT", "ID", "KEY", "ARROW", "ROOT", "Class"]
    values = [-0x7FFFBFFB, 1.0, "a\\b", guid, (guid, 2), 32512, -(2**31), guid]
    assert [items[name].value for name in names] == values
    assert [skipped.name for skipped in api.skipped] == ["NOTHING"]
    sockets = [item for item in api.items if item.name == "NO_SOCKET"]
    found = {(t.pointer_size, item.value) for item in sockets for t in item.targets}
    assert found == {(4, 2**32 - 1), (8, 2**64 - 1)}
    (mask,), (plain,) = items["Mask"].members, items["Plain"].members
    assert (mask.value, mask.scoped, items["Mask"].flags) == (2**32 - 1, False, True)
    assert (plain.value, plain.scoped) == (-(2**31), True)


def test_handles_bring_what_frees_them(tmp_path):
    size = native("IntPtr")
    pen = typedef(
        "PEN", size, FreeFunc="Drop", AlsoUsableFor="HANDLE", InvalidHandleValue=0
    )
    write(tmp_path, types=[pen, typedef("LOST", size, FreeFunc="Nowhere")])
    drop = function("Drop", slot("it", ref("HANDLE", "Other")))
    write(tmp_path, "Other", types=[typedef("HANDLE", size)], functions=[drop])
    items = by_name(tmp_path, "PEN")
    assert set(items) == {"PEN", "HANDLE", "Drop"}
    assert (items["PEN"].free, items["PEN"].invalid) == ("Drop", (0,))
    assert items["PEN"].usable_as == Named("HANDLE", "Other")
    assert items["HANDLE"].invalid == (0, -1)
    assert [skipped.name for skipped in checked(tmp_path).skipped] == ["Nowhere"]


def test_functions_callbacks_and_unicode_aliases(tmp_path):
    attrs = ["PreserveSig", "DoesNotReturn", {"Kind": "Obsolete", "Message": "No."}]
    wide = function(
        "OpenW",
        DllImport="USER32",
        SetLastError=True,
        Attrs=attrs,
        ReturnType=ref("HRESULT"),
    )
    hook = kind("FunctionPointer", "HookW", ReturnType=VOID, Params=[], Attrs=["Cdecl"])
    write(tmp_path, types=[hook], functions=[wide], aliases=["Open", "Hook"])
    items = by_name(tmp_path, "Open", "Hook")
    it = items["Open"]
    assert (it.symbol, it.library, it.convention) == ("OpenW", "USER32.dll", "system")
    assert it.last_error and it.noreturn and it.multiple_success
    assert it.deprecated == "No."
    assert isinstance(items["Hook"], Alias) and items["HookW"].convention == "c"


def test_a_method_keeps_its_slot_when_a_type_is_missing(tmp_path):
    lacking = kind("MissingClrType", "IFar", Namespace="Windows.UI")
    methods = [function("Use", slot("far", lacking, "In")), function("Next")]
    near = kind(
        "Com", "INear", Guid=GUID, Interface=UNKNOWN, Methods=methods, Attrs=["Agile"]
    )
    write(tmp_path, types=[near])
    items = by_name(tmp_path)
    vtable = Index(items.values()).vtable(items["INear"])
    assert [method.name for _, method in vtable][2:] == ["Release", "Use", "Next"]
    assert isinstance(items["IFar"], Opaque) and items["INear"].agile
    assert [s.name for s in checked(tmp_path).skipped] == ["Windows.UI.IFar"]
