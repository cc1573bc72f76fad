"""Chooses the runtime files that a package needs."""

from collections.abc import Iterable

from msgspec import Struct

from bindsmith.backends.package import File, Package
from bindsmith.backends.python.constants import is_literal
from bindsmith.backends.python.destructors import Destructors
from bindsmith.backends.python.libraries import Libraries
from bindsmith.backends.python.names import escaped
from bindsmith.backends.python.rows import rows_file
from bindsmith.model.arrays import wants_checks
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.extensions import Extension, extension_called
from bindsmith.model.items import (
    Constant,
    Enum,
    Function,
    Handle,
    Interface,
    Record,
    Variable,
)
from bindsmith.model.types import GUID, HRESULT, innermost
from bindsmith.model.walk import types_of
from bindsmith.passes.calls.buffers import may_give_buffer
from bindsmith.passes.calls.holders import is_holder
from bindsmith.passes.calls.pointees import length_key
from bindsmith.passes.chains import link_of
from bindsmith.passes.objects.scoped import scoped_of
from bindsmith.passes.text_arrays import text_array_of

#: Each group's files, with the names that generated code takes from each.
_BASE = {
    "ctype.py": "c_char_int c_char16 c_char32 c_hresult c_wchar_int pointer",
    "enums.py": "Enum Enumerator Flags",
    "hints.pyi": "",
    "parts.py": "Parts deferred fresh later",
    "row.py": "",
    "target.py": "",
}
_NATIVE = {
    "arguments.py": "characters opaque packed promoted reference require_apart require_count"
    " require_length_fits retained shared_length text typed write_back",
    "buffers.py": "",
    "bundled.py": "",
    "callback_errors.py": "callback_error raise_callback_error resume",
    "callbacks.py": "Callback Prototype callback",
    "cells.py": "atomic volatile",
    "code_addresses.py": "",
    "constants.py": "constant",
    "errors.py": "ComError",
    "executable.py": "",
    "exports.py": "",
    "functions.py": "Function Param Returns deprecated native",
    "gate.py": "",
    "gate_code.py": "",
    "guid.py": "GUID",
    "handles.py": "Handle",
    "last_error.py": "get_last_error is_among os_error set_last_error",
    "layouts.py": "Layout LayoutError passed_as",
    "lending.py": "lend",
    "lengths.py": "require_lengths",
    "libffi.py": "",
    "library.py": "Library LoadError load_library",
    "linked.py": "counted_field flexible_field tagged_field",
    "members.py": "bit_field field inner_field padding",
    "memory.py": "",
    "owners.py": "Owned borrowed own owned_text",
    "records.py": "Opaque Structure Union",
    "resources.py": "",
    "scalars.py": "integer",
    "sequences.py": "array",
    "signatures.py": "",
    "strings.py": "read_text",
    "values.py": "convert filled keep_copied received room",
    "variables.py": "variable",
    "watched.py": "",
    "wide.py": "c_complex32 c_complex64 c_int128 c_uint128 va_list vector",
}
_COM = {
    "com.py": "IUnknown Interface adopt lend_object share",
    "implement.py": "",
    "methods.py": "Method",
    "objects.py": "iid_of lend_objects object_field",
    "object_roles.py": "Iid Object ObjectResult Objects Request",
}
#: C calls Python through these, for a method or a closure.
_UPCALLS = {
    "roles.py": "Gives Length Reference Result Slice Text TextOrId Value Zero",
    "upcalls.py": "",
}
_CLOSURES = {
    "closures.py": "Carrier CopiedReference CopiedSlice CountedText Texts Trampoline"
    " LentHandle LentHandles UserData UserDataDestructor",
}
_ARRAYS = {
    "array_hints.pyi": "",
    "array_results.py": "Allocation",
    "arrays.py": "ArrayParam array_number require_arrays_apart",
    "cpu.py": "CpuError require_cpu",
}
_STATUS = {"status.py": "OSStatusError StatusError ask explain"}
_OBJECTS = {
    "handovers.py": "Handover add_ref can_be_freed in_use receiver require_objects required_object"
}
_SCOPED = {"scoped.py": "scoped"}
_FILLING = {"filling.py": "Filling given_items"}
_COMPUTED_LENGTHS = {
    "computed_lengths.py": "computed_field computed_length divided require_at_least"
    " require_inner_lengths struct_at"
}
_MAPPED = {"mapped.py": "Mapped handle_key new_mapping unmap"}
_RETENTION = {"retention.py": "keeper_key release retain"}
_RECORD_VIEWS = {"record_views.py": "cursor_view text_view"}
_CHAINS = {"chains.py": "chain_field"}
_MACROS = {
    "macros.py": "Macro callee literal load quotient remainder signed store unsigned"
}
_TEXT_HANDLES = {"text_handles.py": "TextHandle"}
_HOLDERS = {"holders.py": "Case Holder Variant"}
_EXTENSION = {
    "compiled.py": "Bridge Compiled compiled_as finisher is_compiled",
    "call_cache.py": "cached_class cached_filling cached_function cached_handle cached_iid"
    " cached_lengths cached_pointer cached_table room_with",
}
_TABLES = {"tables.py": "TableFunction"}
_SHIM = {"shim.py": "Shim"}
_SHIM_BUILDING = {
    "building/headers.py": "",
    "building/shims.py": "",
    "shim_compiler.py": "",
}
#: The build backend makes a wheel with these.
_BUILDING = {
    "building/__init__.py": "",
    "building/bundle.py": "",
    "building/errors.py": "",
    "building/finding.py": "",
    "building/systems.py": "",
    "building/wheel.py": "",
    "elf.py": "",
}
#: The classes and functions that a package may offer to its users.
RUNTIME_OFFERS = (
    "GUID",
    "ComError",
    "IUnknown",
    "CpuError",
    "LayoutError",
    "LoadError",
    "Owned",
    "StatusError",
    "is_compiled",
    "load_library",
)


class Export(Struct, frozen=True):
    file: str
    name: str


def runtime_offers(package: Package) -> list[str]:
    """The runtime's names that this API's users need, and that its package therefore exports."""
    functions, has_objects = package.of_kind(Function), package.has_interfaces
    has_own_root = package.index.types[IUNKNOWN.name][0] is not IUNKNOWN
    is_native = _is_native(package)
    loads = bool(functions) or bool(package.of_kind(Variable))
    wanted = {
        "GUID": is_native and GUID in package.primitives,
        "ComError": is_native and HRESULT in package.primitives,
        "IUnknown": has_objects and not has_own_root,
        "CpuError": not package.raw and any(each.extensions for each in functions),
        "LayoutError": package.of_kind(Record),
        "LoadError": loads,
        "Owned": Destructors(package),
        "StatusError": package.errors,
        "is_compiled": package.python_extension,
        "load_library": loads,
    }
    return [name for name in RUNTIME_OFFERS if wanted[name]]


def _is_native(package: Package) -> bool:
    """Whether the package has more than enums and plain constants, and so needs ctypes."""
    return package.has_interfaces or not all(
        type(item) is Enum
        or (type(item) is Constant and is_literal(item, package.index))
        for item in package.api.items
    )


def runtime_files(package: Package, name: str, libraries: Libraries) -> list[File]:
    folder, functions = f"{name}/_runtime", package.of_kind(Function)
    names = _BASE | (_NATIVE if _is_native(package) else {})
    if package.has_interfaces:
        names |= _COM | _UPCALLS
    if not package.raw and any(p.user_data for f in functions for p in f.params):
        names |= _CLOSURES | _UPCALLS
    if not package.raw and any(map(wants_checks, functions)):
        names |= _ARRAYS
    if package.errors:
        names |= _STATUS
    if package.index.object_names or any(
        p.consumed for f in functions for p in f.params
    ):
        names |= _OBJECTS
    if not package.raw and any(
        scoped_of(each, package.index) for each in package.of_kind(Handle)
    ):
        names |= _SCOPED
    if not package.raw and any(map(may_give_buffer, functions)):
        names |= _FILLING
    params = [] if package.raw else [p for f in functions for p in f.params]
    fields = [field for record in package.of_kind(Record) for field in record.fields]
    if keys := {*map(length_key, params)} - {"", "stride"}:
        names |= _COMPUTED_LENGTHS | (_MAPPED if "mapped" in keys else {})
    if not package.raw and any(field.computed_length for field in fields):
        names |= _COMPUTED_LENGTHS
    if params and (package.index.mapping_functions or any(p.unmaps for p in params)):
        names |= _COMPUTED_LENGTHS | _MAPPED
    if any(param.inner_length is not None for param in params):
        names |= _COMPUTED_LENGTHS
    if any(param.retained_by for param in params):
        names |= _RETENTION
    if not package.raw and any(
        field.cursor or (field.string and text_array_of(field, package.index))
        for field in fields
    ):
        names |= _RECORD_VIEWS
    if not package.raw and any(map(link_of, package.of_kind(Record))):
        names |= _CHAINS
    if not package.raw and any(each.from_text for each in package.of_kind(Handle)):
        names |= _TEXT_HANDLES
    if not package.raw and any(
        is_holder(r, package.index) for r in package.of_kind(Record)
    ):
        names |= _HOLDERS
    if any(function.inline for function in functions):
        names |= _SHIM | _SHIM_BUILDING | _BUILDING
    if libraries.needs_build_script:
        names |= _NATIVE | _BUILDING
    if any(function.body is not None for function in functions):
        names |= _MACROS
    if any(function.loader for function in functions):
        names |= _TABLES
    if package.python_extension:
        names |= _NATIVE | _EXTENSION
    exports = [
        Export(file.partition(".")[0], each)
        for file in sorted(names)
        for each in names[file].split()
    ]
    index = {"package": name, "exports": exports}
    files = [File(f"{folder}/__init__.py", "python/runtime.py.j2", index)]
    files.append(rows_file(package, f"{folder}/rows.py"))
    lenders = _lenders(package)
    for file in sorted(names):
        stem = file.partition(".")[0]
        if lender := lenders.get(stem):
            context = {"lender": lender, "file": stem, "has_codes": stem == "errors"}
            files.append(File(f"{folder}/{file}", "python/borrowed.py.j2", context))
        else:
            files.append(_copy(folder, file))
    if package.has_interfaces:
        com = {"com": package.api.com}
        files.append(File(f"{folder}/settings.py", "python/settings.py.j2", com))
    if "cpu.py" in names:
        table = {"extensions": _cpu_extensions(functions)}
        files.append(File(f"{folder}/cpu_table.py", "python/cpu_table.py.j2", table))
    if "library.py" in names:
        files.append(libraries.file(f"{folder}/linking.py"))
    if "errors.py" in names:
        codes = {"codes": _failure_codes(package)}
        files.append(File(f"{folder}/codes.py", "python/codes.py.j2", codes))
    return files


def _cpu_extensions(functions: Iterable[Function]) -> dict[str, Extension]:
    """The CPU extensions that the functions need, by their names in Linux."""
    names = {name for function in functions for name in function.extensions}
    return {each.flag: each for each in map(extension_called, sorted(names)) if each}


def _copy(folder: str, name: str) -> File:
    return File(
        f"{folder}/{name}", "python/copy.j2", {"source": f"python/runtime/{name}"}
    )


def _lenders(package: Package) -> dict[str, str]:
    """The runtime files to import from a used package, so that both share objects and errors."""
    lenders: dict[str, str] = {}
    for item in sorted(package.foreign_items, key=lambda i: type(i) is not Interface):
        leaves = set(map(innermost, types_of(item)))
        files = ["guid"] if GUID in leaves else []
        if type(item) is Interface:
            files = ["com", "errors", "guid"]
        for file in files:
            lenders.setdefault(file, escaped(item.package.partition(".")[0]))
    return lenders


def _failure_codes(package: Package) -> dict[str, str]:
    """The name of each failing `hresult`, by its code in hexadecimal."""
    names: dict[int, str] = {}
    unalias = package.index.unalias
    for constant in package.of_kind(Constant):
        value = constant.value
        if type(value) is int and value & 1 << 31 and unalias(constant.type) == HRESULT:
            names.setdefault(value & 0xFFFFFFFF, constant.name)
    return {f"0x{code:08X}": name for code, name in sorted(names.items())}
