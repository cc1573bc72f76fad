"""Constants, fields and methods in the shapes of the schema."""

import re
import struct
from collections.abc import Sequence
from uuid import UUID

from winmd.reader import HasCustomAttribute

from bindsmith.model.items import URL
from bindsmith.readers.win32 import schema
from bindsmith.readers.winmd.signatures import Inexpressible, Signatures
from bindsmith.readers.winmd.tables import Applied, Tables, find

_PARAM_FLAGS = {0x01: "In", 0x02: "Out", 0x10: "Optional"}
_PRESERVE_SIG = 0x80
_LAST_ERROR, _CONVENTION_MASK, _CDECL = 0x40, 0x700, 0x200
_GUID_PARTS = 11
_INITIALISER = re.compile(r"\{([^{}]*)\}|(-?\w+)")
_URL = re.compile(URL)
_SEVERAL_SUCCESSES = ("CanReturnMultipleSuccessValues", "CanReturnErrorsAsSuccess")
#: Attributes that win32json writes as their names alone.
_WORDS = {
    *("Agile", "ComOutPtr", "Const", "DoNotRelease", "DoesNotReturn", "FlexibleArray"),
    *("NotNullTerminated", "NullNullTerminated", "Reserved", "Retained", "RetVal"),
}


def guid_text(parts: Sequence[int]) -> str:
    return str(UUID(bytes=struct.pack(">IHH8B", *parts)))


def architectures(attributes: list[Applied]) -> schema.Architectures:
    if not (found := find(attributes, "SupportedArchitecture")):
        return ()
    known: schema.Architectures = ("X86", "X64", "Arm64")
    return tuple(
        name for bit, name in enumerate(known) if found.arguments[0] >> bit & 1
    )


def url_of(attributes: list[Applied]) -> str:
    found = find(attributes, "Documentation")
    return found.arguments[0] if found and _URL.fullmatch(found.arguments[0]) else ""


def attrs_of(attributes: list[Applied]) -> schema.Attributes:
    attrs: list[str | schema.Attribute] = []
    for name, arguments, named in attributes:
        if name in _WORDS:
            attrs.append(name)
        elif name in _SEVERAL_SUCCESSES:
            attrs.append("PreserveSig")
        elif name == "Obsolete":
            message = arguments[0] if arguments else ""
            attrs.append(schema.Attribute(name, message=message))
        elif name in ("FreeWith", "RAIIFree"):
            attrs.append(schema.Attribute("FreeWith", func=arguments[0]))
        elif name == "IgnoreIfReturn":
            attrs.append(schema.Attribute(name, value=int(arguments[0], 0)))
        elif name in ("MemorySize", "NativeArrayInfo"):
            attrs.append(
                schema.Attribute(
                    name,
                    bytes_param_index=named.get("BytesParamIndex", -1),
                    count_param_index=named.get("CountParamIndex", -1),
                    count_field_name=named.get("CountFieldName", ""),
                    count_const=named.get("CountConst", -1),
                )
            )
    return tuple(attrs)


class Members:
    def __init__(self, tables: Tables, signatures: Signatures) -> None:
        self._tables, self._signatures = tables, signatures

    def constant(self, row: int) -> schema.Constant:
        tables = self._tables
        name, type_ = tables.string(tables.fields[row][1]), self._signatures.of_field(
            row
        )
        attributes = tables.attributes(HasCustomAttribute.Field, row)
        attrs, value = attrs_of(attributes), tables.values.get(row)
        url = url_of(attributes)
        if guid := find(attributes, "Guid"):
            return schema.Constant(name, type_, guid_text(guid.arguments), attrs, url)
        if written := find(attributes, "Constant"):
            return schema.Constant(
                name, type_, _fields(written.arguments[0]), attrs, url
            )
        if isinstance(value, str) and type_ == schema.Native("String"):
            encoding = find(attributes, "NativeEncoding")
            if not encoding or encoding.arguments != ("ansi",):
                type_ = schema.Native("WideString")
        elif isinstance(value, str) and type_ == schema.Native("Char"):
            value = ord(value)
        return schema.Constant(
            name, type_, int(value) if isinstance(value, bool) else value, attrs, url
        )

    def field(self, row: int) -> schema.Member:
        tables = self._tables
        attributes = tables.attributes(HasCustomAttribute.Field, row)
        bits = (a.arguments for a in attributes if a.name == "NativeBitfield")
        return schema.Member(
            tables.string(tables.fields[row][1]),
            self._signatures.of_field(row),
            attrs_of(attributes),
            tuple(schema.BitField(*arguments) for arguments in bits),
        )

    def method(self, row: int) -> schema.Method:
        tables, signature = self._tables, self._signatures.of_method(row)
        params = [schema.Member(f"param{n}", t) for n, t in enumerate(signature.params)]
        return_attrs: schema.Attributes = ()
        for own in tables.params_of(row):
            flags, number, name = tables.params[own]
            attrs = attrs_of(tables.attributes(HasCustomAttribute.Param, own))
            if number == 0:
                return_attrs = attrs
            else:
                words = (word for bit, word in _PARAM_FLAGS.items() if flags & bit)
                plain = params[number - 1]
                params[number - 1] = schema.Member(
                    tables.string(name) or plain.name, plain.type, (*words, *attrs)
                )
        attributes = tables.attributes(HasCustomAttribute.MethodDef, row)
        attrs = attrs_of(attributes)
        if tables.methods[row][1] & _PRESERVE_SIG:
            attrs += ("PreserveSig",)
        if signature.variadic:
            attrs += ("Variadic", "Cdecl")
        name_at = tables.methods[row][3]
        return schema.Method(
            tables.string(name_at),
            signature.returns,
            tuple(params),
            attrs,
            return_attrs,
            url_of(attributes),
        )

    def function(self, row: int) -> schema.Function:
        method, source = self.method(row), self._tables.imports.get(row)
        attributes = self._tables.attributes(HasCustomAttribute.MethodDef, row)
        if source is None or source.library == "FORCEINLINE":
            value = find(attributes, "Constant")
            gives = f"; it returns {value.arguments[0]}" if value else ""
            raise Inexpressible(f"no library exports this inline function{gives}")
        cdecl = ("Cdecl",) if source.flags & _CONVENTION_MASK == _CDECL else ()
        return schema.Function(
            method.name,
            method.return_type,
            method.params,
            method.attrs + cdecl,
            method.return_attrs,
            method.url,
            dll_import=source.library,
            entry_point="" if source.symbol == method.name else source.symbol,
            set_last_error=bool(source.flags & _LAST_ERROR),
            architectures=architectures(attributes),
        )


def _fields(initialiser: str) -> tuple[int | str | tuple[int, ...], ...]:
    """The values in C's `{1, 2, 3}, 4`. Eleven numbers in braces are a GUID."""
    values: list[int | str | tuple[int, ...]] = []
    try:
        for braced, single in _INITIALISER.findall(initialiser):
            numbers = tuple(int(word, 0) for word in (single or braced).split(","))
            is_guid = len(numbers) == _GUID_PARTS
            values.append(
                numbers[0] if single else guid_text(numbers) if is_guid else numbers
            )
    except (ValueError, struct.error):
        raise Inexpressible(
            f"its value `{initialiser}` is not made of numbers"
        ) from None
    return tuple(values)
