"""The values of libclang's enums that Bindsmith uses, from `clang-c/Index.h`.

They are plain integers, since ctypes gives those. A comment has C's name where ours differs.
"""


class Decl:
    """`CXCursorKind`: what a cursor points at."""

    UNEXPOSED = 1
    STRUCT = 2
    UNION = 3
    CLASS = 4
    ENUM = 5
    FIELD = 6
    ENUMERATOR = 7  # EnumConstantDecl
    FUNCTION = 8
    VARIABLE = 9
    PARAMETER = 10
    TYPEDEF = 20
    METHOD = 21
    NAMESPACE = 22
    LINKAGE = 23
    DESTRUCTOR = 25
    FUNCTION_TEMPLATE = 30
    CLASS_TEMPLATE = 31
    USING_ALIAS = 36  # TypeAliasDecl

    TYPE_REFERENCE = 43
    BASE = 44  # CXXBaseSpecifier
    MEMBER_REFERENCE = 47  # A field that `offsetof` or a designator names.

    IMPLICIT_CAST = 100  # UnexposedExpr
    REFERENCE = 101  # DeclRefExpr
    MEMBER_ACCESS = 102  # MemberRefExpr
    STRING = 109
    PARENTHESES = 111
    SUBSCRIPT = 113
    BINARY_OPERATOR = 114
    CONDITIONAL = 116
    C_STYLE_CAST = 117
    GNU_NULL = 123
    STATIC_CAST = 124
    REINTERPRET_CAST = 126
    CONST_CAST = 127
    FUNCTIONAL_CAST = 128
    NULLPTR = 131
    SIZEOF = 136  # UnaryExpr, which is also `alignof`.
    BODY = 202  # CompoundStmt

    ASM_LABEL = 407
    PACKED = 408
    FLAG_ENUM = 437
    ALIGNED = 441

    MACRO = 501  # MacroDefinition
    INCLUDE = 503

    RECORDS = (STRUCT, UNION, CLASS)
    TAGS = (*RECORDS, ENUM)
    TYPEDEFS = (TYPEDEF, USING_ALIAS)
    #: These only contain other declarations. Older clangs report `extern "C"` as unexposed.
    GROUPS = (UNEXPOSED, LINKAGE, NAMESPACE)
    CASTS = (C_STYLE_CAST, STATIC_CAST, REINTERPRET_CAST, CONST_CAST, FUNCTIONAL_CAST)
    NULL_POINTERS = (GNU_NULL, NULLPTR)


class Kind:
    """`CXTypeKind`: the kind of a type."""

    UNEXPOSED = 1
    VOID = 2
    BOOL = 3
    CHAR_U = 4  # Plain `char`, where that is unsigned.
    UCHAR = 5
    CHAR16 = 6
    CHAR32 = 7
    USHORT = 8
    UINT = 9
    ULONG = 10
    ULONGLONG = 11
    UINT128 = 12
    CHAR_S = 13  # Plain `char`, where that is signed.
    SCHAR = 14
    WCHAR = 15
    SHORT = 16
    INT = 17
    LONG = 18
    LONGLONG = 19
    INT128 = 20
    FLOAT = 21
    DOUBLE = 22
    LONG_DOUBLE = 23
    NULLPTR = 24

    COMPLEX = 100
    POINTER = 101
    LVALUE_REFERENCE = 103
    RVALUE_REFERENCE = 104
    RECORD = 105
    ENUM = 106
    TYPEDEF = 107
    UNPROTOTYPED = 110  # FunctionNoProto
    PROTOTYPED = 111  # FunctionProto
    ARRAY = 112  # ConstantArray
    VECTOR = 113
    OPEN_ARRAY = 114  # IncompleteArray
    VARIABLE_ARRAY = 115
    MEMBER_POINTER = 117
    ELABORATED = 119
    EXT_VECTOR = 176
    ATOMIC = 177

    CHARS = (CHAR_U, CHAR_S)
    UNSIGNED = range(CHAR_U, UINT128 + 1)
    SIGNED = range(CHAR_S, INT128 + 1)
    INTEGERS = range(CHAR_U, INT128 + 1)
    FLOATS = (FLOAT, DOUBLE, LONG_DOUBLE)
    POINTERS = (POINTER, LVALUE_REFERENCE, RVALUE_REFERENCE)
    FUNCTIONS = (UNPROTOTYPED, PROTOTYPED)
    ARRAYS = (ARRAY, OPEN_ARRAY, VARIABLE_ARRAY)
    VECTORS = (VECTOR, EXT_VECTOR)


class CallingConvention:
    """`CXCallingConv`."""

    C = 1
    STDCALL = 2
    FASTCALL = 3
    THISCALL = 4
    WIN64 = 10
    SYSTEM_V = 11  # X86_64SysV
    VECTORCALL = 12


class Availability:
    """`CXAvailabilityKind`."""

    DEPRECATED = 1
    NOT_AVAILABLE = 2


class ParseOption:
    """`CXTranslationUnit_Flags`."""

    RECORD_MACROS = 0x01  # DetailedPreprocessingRecord
    SKIP_FUNCTION_BODIES = 0x40
    VISIT_IMPLICIT_ATTRIBUTES = 0x2000


class Evaluated:
    """`CXEvalResultKind`."""

    INTEGER = 1
    FLOAT = 2


CRASHED = 2  # CXError_Crashed
ERROR_SEVERITY = 3  # CXDiagnostic_Error
EXTERN_STORAGE = 2  # CX_SC_Extern
EXTERNAL_LINKAGE = 4  # CXLinkage_External
HIDDEN_VISIBILITY = 1  # CXVisibility_Hidden
PLAIN_STRINGS = (
    0,
    1,
)  # CXS_Unmanaged and CXS_Malloc, which point straight at their text
TERSE_OUTPUT = 17  # CXPrintingPolicy_TerseOutput
VISIT_NEXT = 1  # CXChildVisit_Continue, and CXVisit_Continue
