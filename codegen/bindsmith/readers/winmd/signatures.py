"""The types of fields, parameters and results."""

from typing import NamedTuple

from winmd.reader import (
    CallingConvention,
    ElementType,
    TypeSig,
    coded_index_TypeDefOrRef,
    get_type_namespace_and_name,
)

from bindsmith.readers.win32 import schema
from bindsmith.readers.winmd.tables import Tables

INTERFACE_FLAG = 0x20

_NATIVE = {
    ElementType.Void: schema.Native("Void"),
    ElementType.Boolean: schema.Native("Boolean"),
    ElementType.Char: schema.Native("Char"),
    ElementType.String: schema.Native("String"),
    ElementType.R4: schema.Native("Single"),
    ElementType.R8: schema.Native("Double"),
    ElementType.I1: schema.Native("SByte"),
    ElementType.U1: schema.Native("Byte"),
    ElementType.I2: schema.Native("Int16"),
    ElementType.U2: schema.Native("UInt16"),
    ElementType.I4: schema.Native("Int32"),
    ElementType.U4: schema.Native("UInt32"),
    ElementType.I8: schema.Native("Int64"),
    ElementType.U8: schema.Native("UInt64"),
    ElementType.I: schema.Native("IntPtr"),
    ElementType.U: schema.Native("UIntPtr"),
}
_NATIVE_ROOTS = ("Windows.Win32.", "Windows.Wdk.")
_CONVENTION_MASK = 0x0F


class Inexpressible(Exception):
    """The argument says why a definition has no counterpart in C."""


class Signature(NamedTuple):
    returns: schema.TypeRef
    params: list[schema.TypeRef]
    variadic: bool


def module_of(namespace: str) -> str:
    """As win32json names it: `System.Com`. The driver kit's is `Wdk.Foundation`."""
    if namespace.startswith(_NATIVE_ROOTS):
        return namespace.removeprefix("Windows.").removeprefix("Win32.")
    return namespace


class Signatures:
    """Each distinct signature is parsed once."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._flags = {
            (tables.string(row[2]), tables.string(row[1])): row[0]
            for row in tables.types
        }
        self._fields: dict[int, schema.TypeRef] = {}
        self._methods: dict[int, Signature] = {}

    def of_field(self, row: int) -> schema.TypeRef:
        blob = self._tables.fields[row][2]
        if blob not in self._fields:
            self._fields[blob] = self._type(
                self._tables.db.Field[row].Signature().Type()
            )
        return self._fields[blob]

    def of_method(self, row: int) -> Signature:
        blob = self._tables.methods[row][4]
        if blob not in self._methods:
            parsed = self._tables.db.MethodDef[row].Signature()
            result = parsed.ReturnType()
            self._methods[blob] = Signature(
                (
                    self._type(result.Type(), result.ByRef())
                    if result
                    else _NATIVE[ElementType.Void]
                ),
                [self._type(param.Type(), param.ByRef()) for param in parsed.Params()],
                parsed.CallConvention() & _CONVENTION_MASK == CallingConvention.VarArg,
            )
        return self._methods[blob]

    def reference(
        self, index: coded_index_TypeDefOrRef, is_class: bool
    ) -> schema.TypeRef:
        namespace, name = get_type_namespace_and_name(index)
        if (namespace, name) == ("System", "Guid"):
            return schema.Native("Guid")
        flags = self._flags.get((namespace, name))
        is_runtime = namespace.startswith(
            ("Windows.", "System")
        ) and not namespace.startswith(_NATIVE_ROOTS)
        if is_runtime and is_class:
            return schema.MissingClrType(name, namespace)
        kind = "Default"
        if flags is None and is_class:
            kind = "Class"
        elif flags is not None and flags & INTERFACE_FLAG:
            kind = "Com"
        return schema.ApiRef(name, module_of(namespace), kind)

    def _type(self, signature: TypeSig, by_reference: bool = False) -> schema.TypeRef:
        leaf = signature.Type()
        type_: schema.TypeRef
        if isinstance(leaf, coded_index_TypeDefOrRef):
            type_ = self.reference(leaf, signature.element_type() == ElementType.Class)
        elif isinstance(leaf, ElementType) and leaf in _NATIVE:
            type_ = _NATIVE[leaf]
        else:
            raise Inexpressible("it uses a generic or managed type")
        for _ in range(signature.ptr_count()):
            type_ = schema.PointerTo(type_)
        if signature.is_szarray():
            raise Inexpressible("it uses a managed array")
        if signature.is_array():
            for size in reversed(signature.array_sizes()):
                type_ = schema.Array(type_, schema.Dimension(size))
            if not signature.array_sizes():
                type_ = schema.Array(type_)
        return schema.PointerTo(type_) if by_reference else type_
