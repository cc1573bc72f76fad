"""The part of libclang's C interface that the reader calls.

The wheel's own `clang.cindex` is not used. It is slow to import, wraps every call in several Python
calls, and lacks the evaluator. `clang_enums.py` has the numbers that these functions take and
return.
"""

import ctypes
from collections.abc import Callable
from ctypes import POINTER, Structure, c_char_p, c_int, c_uint, c_void_p, py_object
from typing import Any

from bindsmith.readers.c_header.installation import installation


class Cursor(Structure):
    kind: int
    #: The same for every cursor of one declaration.
    identity: int
    _fields_ = (
        ("kind", c_int),
        ("_extra", c_int),
        ("identity", c_void_p),
        ("_rest", c_void_p * 2),
    )


class CType(Structure):
    kind: int
    #: The same for types that are written alike.
    identity: int
    _fields_ = (("kind", c_int), ("identity", c_void_p), ("_unit", c_void_p))


class String(Structure):
    #: The text, if `storage` is one of `PLAIN_STRINGS`.
    data: bytes | None
    storage: int
    _fields_ = (("data", c_char_p), ("storage", c_uint))


class Location(Structure):
    #: Grows by one with each byte of a file.
    position: int
    _fields_ = (("_data", c_void_p * 2), ("position", c_uint))


class Range(Structure):
    _fields_ = (("_data", c_void_p * 2), ("_begin", c_uint), ("_end", c_uint))


class Token(Structure):
    _fields_ = (("_data", c_uint * 4), ("_pointer", c_void_p))


class UnsavedFile(Structure):
    _fields_ = (("name", c_char_p), ("text", c_char_p), ("length", ctypes.c_ulong))


ChildVisitor = ctypes.PYFUNCTYPE(c_int, Cursor, Cursor, py_object)
InclusionVisitor = ctypes.PYFUNCTYPE(None, c_void_p, c_void_p, c_uint, py_object)
FieldVisitor = ctypes.PYFUNCTYPE(c_int, Cursor, py_object)

_P, _LONG = c_void_p, ctypes.c_longlong
#: Maps a signature, as the result and then the parameters, to the functions that have it.
_SIGNATURES: dict[tuple[Any, ...], str] = {
    (_P, c_int, c_int): "createIndex",
    (c_int, _P, c_char_p, _P, c_int, _P, c_uint, c_uint, _P): "parseTranslationUnit2",
    (None, _P): """disposeIndex disposeTranslationUnit disposeDiagnostic
        EvalResult_dispose PrintingPolicy_dispose TargetInfo_dispose""",
    (None, String): "disposeString",
    (c_char_p, String): "getCString",
    (c_uint, _P): """getNumDiagnostics getDiagnosticSeverity EvalResult_getKind
        EvalResult_isUnsignedInt TargetInfo_getPointerWidth""",
    (_P, _P, c_uint): "getDiagnostic",
    (String, _P): "getDiagnosticSpelling getFileName TargetInfo_getTriple",
    (_P, _P): "getTranslationUnitTargetInfo",
    (None, _P, c_int, c_uint): "PrintingPolicy_setProperty",
    (POINTER(Token), _P, Location): "getToken",
    (Location, _P, Token): "getTokenLocation",
    (String, _P, Token): "getTokenSpelling",
    (None, _P, Range, _P, _P): "tokenize",
    (None, _P, _P, c_uint): "disposeTokens",
    (Range, Location, Location): "getRange",
    (c_uint, Location, Location): "isBeforeInTranslationUnit",
    (Location, _P): "getDiagnosticLocation",
    (Cursor, _P): "getTranslationUnitCursor",
    (_LONG, _P): "EvalResult_getAsLongLong",
    (ctypes.c_ulonglong, _P): "EvalResult_getAsUnsigned",
    (ctypes.c_double, _P): "EvalResult_getAsDouble",
    (Location, _P, _P, c_uint): "getLocationForOffset",
    (None, Location, POINTER(_P), *[POINTER(c_uint)] * 3): "getExpansionLocation",
    (c_int, Location): "Location_isInSystemHeader",
    (Location, Range): "getRangeStart getRangeEnd",
    (c_uint, Cursor, ChildVisitor, py_object): "visitChildren",
    (None, _P, InclusionVisitor, py_object): "getInclusions",
    (c_uint, CType, FieldVisitor, py_object): "Type_visitFields",
    (None, Cursor, _P, POINTER(c_uint)): "getOverriddenCursors",
    (c_int, Cursor, _P, _P, _P, _P, _P, c_int): "getCursorPlatformAvailability",
    (String, Cursor, _P): "getCursorPrettyPrinted",
    (Cursor, Cursor, c_uint): "Cursor_getArgument",
    (Location, Cursor): "getCursorLocation",
    (Range, Cursor): "getCursorExtent",
    (_P, Cursor): "Cursor_Evaluate getIncludedFile getCursorPrintingPolicy",
    (String, Cursor): """getCursorSpelling Cursor_getRawCommentText
        Cursor_getMangling""",
    (Cursor, Cursor): """getCanonicalCursor getCursorDefinition getCursorReferenced
        Cursor_getVarDeclInitializer getCursorSemanticParent
        getSpecializedCursorTemplate""",
    (CType, Cursor): """getCursorType getTypedefDeclUnderlyingType
        getEnumDeclIntegerType""",
    (ctypes.c_ulonglong, Cursor): "getEnumConstantDeclUnsignedValue",
    (_LONG, Cursor): "getEnumConstantDeclValue Cursor_getOffsetOfField",
    (c_int, Cursor): """Cursor_hasAttrs Cursor_isAnonymous getFieldDeclBitWidth
        Cursor_getStorageClass Cursor_isMacroFunctionLike
        getCursorVisibility
        getCursorLinkage getCursorTLSKind getCursorAvailability EnumDecl_isScoped
        CXXMethod_isVirtual isVirtualBase Cursor_getNumArguments
        CXXConstructor_isCopyConstructor CXXConstructor_isMoveConstructor""",
    (CType, CType): """getCanonicalType getPointeeType getElementType getResultType
        Type_getNamedType Type_getValueType""",
    (CType, CType, c_uint): "getArgType",
    (Cursor, CType): "getTypeDeclaration",
    (String, CType): "getTypeSpelling",
    (_LONG, CType): "Type_getSizeOf Type_getAlignOf getNumElements",
    (c_int, CType): """isConstQualifiedType isVolatileQualifiedType
        getNumArgTypes isFunctionTypeVariadic
        getFunctionTypeCallingConv getAddressSpace""",
}


class _Library:
    """libclang's functions, without the `clang_` prefix. The library is loaded on first use."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = getattr(installation().library, f"clang_{name}")
        result, *parameters = next(
            types for types, names in _SIGNATURES.items() if name in names.split()
        )
        function.restype = result
        # `argtypes` doubles a call's cost. ctypes needs it only to pass a Python integer or
        # object as a pointer.
        if _P in parameters or py_object in parameters:
            function.argtypes = parameters
        setattr(self, name, function)
        return function  # type: ignore[no-any-return]


clang = _Library()
