"""The items that an API is made of, and their members."""

from typing import ClassVar, Literal

from msgspec import Struct

from bindsmith.model.diagnostics import Place
from bindsmith.model.expressions import Expression, names_needed
from bindsmith.model.sizes import Size
from bindsmith.model.targets import TARGETS, Targets
from bindsmith.model.types import PRIMITIVES, VOID, Named, Qualifiers, Type

Direction = Literal["in", "out", "inout"]
HalfFloat = Literal["f16", "bf16"]
#: How long C keeps a callback: until the call returns, until it has called it once, or
#: until the process ends. Any other scope is the name of a parameter.
SCOPES = ("call", "once", "forever")
#: The value of `safe`. `True` promises that no well-typed arguments can do harm.
#: `"inferred"` promises that the declaration is complete, so the argument types decide.
Vouch = bool | Literal["inferred"]
#: Which threads may use a handle: the one that made it, one at a time, or several at once.
Threads = Literal["one", "movable", "shared"]
#: Whether a call takes ownership of a handle: always, or only if it succeeds.
Consumption = bool | Literal["on_success"]

#: A URL that can be put in a comment, or between Markdown's angle brackets, without
#: escaping.
URL = r"https?://[A-Za-z0-9._~:/?#@!$&'()*+,;=%\[\]-]+"

#: The return values that mean success. Once checked, each is a number and not a name.
Success = tuple[int | str, ...]
#: The return values that mean failure. `zero` is also null and false.
Sign = Literal["negative", "nonzero", "zero"]

#: `system` is stdcall on 32-bit Windows, and the C convention elsewhere. `microsoft` is
#: the Windows convention on every system (`ms_abi`), and `sysv` is the Unix one
#: (`sysv_abi`).
Convention = Literal[
    "c", "system", "microsoft", "sysv", "fastcall", "thiscall", "vectorcall"
]

#: Once checked, a value fits its type: `int` for integers, enums, handles and
#: addresses; `float`; `bool`; `str` for text and for a GUID (lower case, hyphenated);
#: `bytes` for narrow text that is not UTF-8; a tuple for a struct's fields or an
#: array's elements. Text has no closing NUL.
Value = int | float | str | bytes | tuple["Value", ...]


class Node(Struct, frozen=True, kw_only=True, gc=False):
    """Anything with a name. `deprecated` is None, or a reason that may be empty."""

    name: str
    doc: str = ""
    deprecated: str | None = None
    place: Place | None = None
    #: How the input header refers to it, whatever it is renamed to. Only for `verify`.
    c_spelling: str = ""

    def at(self, *keys: str | int) -> Place | None:
        """Where the given key of this node was written, as nearly as is known."""
        return self.place and self.place.at(*keys)

    def at_name(self) -> Place | None:
        return self.place and self.place.key()


class Declarator(Node, frozen=True, kw_only=True):
    """The base of fields and parameters. A length is a number, or the name of a sibling."""

    type: Type
    #: A checked parameter has no qualifiers, because it is passed by value.
    qualifiers: Qualifiers = ()
    length: str | int | None = None
    byte_length: str | int | None = None
    #: Its number of elements, as an expression over its siblings. A parameter's may
    #: also name a field of a sibling, as in `info.count`.
    computed_length: Size | None = None
    #: There are several values, or more than the type says, and no length is known.
    array: bool = False
    #: Text that ends in NUL.
    string: bool = False
    #: May be null.
    optional: bool = False


class Case(Node, frozen=True, kw_only=True):
    """One case of a tagged pointer.

    When the tag is the enumerator `name`, it points at `type`.
    """

    type: Type


class Field(Declarator, frozen=True, kw_only=True):
    bits: int | None = None
    align: int | None = None
    packed: bool = False
    #: It has no name in C. It is a padding bit-field, or a record whose members C
    #: reaches directly.
    anonymous: bool = False
    #: The sibling whose value says which of `cases` this `void*` points at.
    tag: str = ""
    cases: tuple[Case, ...] = ()
    #: The field's value in a new record, in place of zero. `sizeof` means the record's
    #: size, and a field that is itself a record passes that size on to its own `sizeof`
    #: field. Any other default is a value, which may be a name until it is checked.
    default: Value | None = None
    #: The sibling that says how much of this buffer has been used up.
    cursor: str = ""
    #: This `void*` points at the next struct of a chain.
    chain: bool = False
    #: This field is the tag of a record that has `clear`. With these values, the record
    #: is empty.
    empty: tuple[int, ...] = ()
    #: The value of the tag for which the record holds this member.
    case: int | None = None
    #: This case is a boolean, and this number stands for true.
    truth: int | None = None
    #: A caller that gets the record as a result must close this handle.
    owned: bool = False


class Param(Declarator, frozen=True, kw_only=True):
    direction: Direction | None = None
    #: The parameter whose IID says which interface this one receives. None means the
    #: `const guid*` just before it, if there is one. "" means that there is none.
    iid_from: str | None = None
    #: The function that frees what this receives.
    free: str = ""
    #: What this receives is not the caller's to release, close or free.
    borrowed: bool = False
    #: Another parameter. If the received value equals that argument, the caller must
    #: not free it.
    borrowed_if_equal: str = ""
    #: The return values after which the received value is garbage, and is not freed.
    undefined_if_returns: tuple[int, ...] = ()
    #: The callee takes this handle over, so the caller must not use or close it again.
    consumed: Consumption = False
    #: The callee keeps the pointer after it returns.
    retained: bool = False
    #: A handle parameter. If that handle is valid, the callee keeps this pointer until
    #: the handle is freed.
    retained_by: str = ""
    #: The callee calls this callback without a check for null. `optional` overrules it.
    nonnull: bool = False
    #: The callee forgets the closure that an earlier call gave it through this parameter.
    replaces: bool = False
    #: How long the callee keeps this callback: one of `SCOPES`, or the name of a handle
    #: or of a destructor for the user data. None means unknown.
    scope: str | None = None
    #: The parameter that carries this callback's user data, which makes it a closure.
    #: On a parameter of a `Callback`, "" says that the user data comes back in it.
    user_data: str | None = None
    #: The threads on which the callee calls this closure. If None, the scope decides.
    threads: Threads | None = None
    #: This text may be an integer below 65536 instead, as a Windows resource or atom is.
    or_id: bool = False
    #: The importer set `array` only because it could not tell if this is one value or
    #: one string.
    doubted: bool = False
    #: The wrapper calls twice: first for the count, then for the elements. This names
    #: the parameter that receives the count. "" means its length, or else the return
    #: value.
    ask_twice: str | None = None
    #: The return values that mean that the buffer was too small. Once checked, they are
    #: numbers.
    incomplete: tuple[int | str, ...] = ()
    #: The wrapper allocates this fixed-length buffer, and returns its contents.
    as_result: bool = False
    #: It is a buffer whose size is stated only in the library's manual.
    unsized: bool = False
    #: It receives the address of this many bytes, which the caller may use in place.
    mapped: Size | None = None
    #: The parameter with the handle whose memory is `mapped`.
    mapped_from: str = ""
    #: The call ends the mappings of the handle in this parameter.
    unmaps: bool = False
    #: How many elements each pointer in this list needs. `a.b` is a field of the element
    #: at the same position in the list `a`.
    inner_length: Size | None = None
    #: The parameter that says how many bytes apart its elements are.
    stride: str = ""
    #: Must be zero.
    reserved: bool = False
    #: It is an array of numbers with these axes. Strides and the offset count elements.
    shape: tuple[Size, ...] | None = None
    strides: tuple[Size, ...] | None = None
    offset: int = 0
    #: It is an array of any shape, with at least this many contiguous elements.
    size: Size | None = None
    #: The 16-bit float format that each `u16` of the array holds.
    element: HalfFloat | None = None


class Enumerator(Node, frozen=True, kw_only=True):
    value: int
    #: Named only on its type, not at the root too.
    scoped: bool = False


class Item(Node, frozen=True, kw_only=True):
    """A top-level declaration.

    One name may have several definitions, for disjoint targets.
    """

    kind: ClassVar[str]
    #: If it is not a C declaration, the name of the subpackage that renders it in each
    #: back end.
    addon: ClassVar[str] = ""
    module: str = ""
    targets: Targets = TARGETS
    #: For a type that another generated package defines: that package's name, then a
    #: dot and the type's module there if it has several.
    package: str = ""
    #: The address of its page in the library's manual.
    url: str = ""

    def needs(self) -> tuple[str, ...]:
        """The names of the items that it depends on, other than through its types."""
        return ()


class Constant(Item, frozen=True, kw_only=True):
    """A named value.

    Text has the type `const char*`, or points at another of `CHARACTERS`.
    """

    kind = "constant"
    type: Type
    value: Value
    #: Programs copy it and change the copy, so Python returns a new copy at each use.
    initializer: bool = False
    #: It is a version number, so its value is meant to change.
    revision: bool = False


class Variable(Item, frozen=True, kw_only=True):
    kind = "variable"
    type: Type
    const: bool = False
    qualifiers: Qualifiers = ()
    thread_local: bool = False
    symbol: str = ""
    library: str = ""
    #: False if its symbol is hidden, so that only a static library offers it.
    exported: bool = True


class Enum(Item, frozen=True, kw_only=True):
    """An enum, or with `flags` a set of bits.

    Once checked, `type` is an integer primitive, and `members` are sorted by value. If
    several members share a value, the one to print comes first.
    """

    kind = "enum"
    type: Type = PRIMITIVES["i32"]
    members: tuple[Enumerator, ...] = ()
    flags: bool = False
    #: More traits for Rust to derive.
    rust_derives: tuple[str, ...] = ()


class Alias(Item, frozen=True, kw_only=True):
    kind = "alias"
    type: Type
    qualifiers: Qualifiers = ()
    #: Its name in C, if it was renamed because an unrelated tag has the same name.
    c_name: str = ""
    #: It is another name for an enum, including the enum's constructor.
    synonym: bool = False
    #: The checker moves it to the record or the opaque type behind the alias.
    rust_type: str = ""


class Handle(Item, frozen=True, kw_only=True):
    """A distinct type that wraps an integer or a pointer."""

    kind = "handle"
    type: Type
    #: More traits for Rust to derive.
    rust_derives: tuple[str, ...] = ()
    #: The function that closes it.
    free: str = ""
    invalid: tuple[int, ...] = ()
    #: Another handle that this one may be passed as.
    usable_as: Named | None = None
    #: Globs for the functions that are its methods and constructors.
    method_globs: tuple[str, ...] = ()
    #: The handle that it is made from, which must stay open for as long as this one is.
    parent: Named | None = None
    #: The function that adds a reference. `free` then releases one.
    add_ref: str = ""
    #: None means unknown, which counts as `one` for an object.
    threads: Threads | None = None
    #: For a handle that holds text: the function that makes it from code units and
    #: their count, and the function that returns its length.
    from_text: str = ""
    text_length: str = ""
    #: It points at a dispatch pointer, which a table's owner shares with its descendants.
    dispatchable: bool = False

    def needs(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.add_ref, self.from_text, self.text_length)))


class Opaque(Item, frozen=True, kw_only=True):
    """A type that is only ever pointed at."""

    kind = "opaque type"
    #: The type of another crate that Rust uses in its place, such as `libc::FILE`.
    rust_type: str = ""


class Record(Item, frozen=True, kw_only=True):
    kind = "record"
    fields: tuple[Field, ...] = ()
    union: bool = False
    #: Like `#pragma pack(N)`, it caps the alignment of every member.
    pack: int | None = None
    #: Like `__attribute__((packed))`. A member's own `align` still applies.
    packed: bool = False
    align: int | None = None
    #: It was written inside another record, and is named after that use.
    nested: bool = False
    #: Later versions may add fields at its end.
    extensible: bool = False
    #: The structs that it may be chained to.
    extends: tuple[Named, ...] = ()
    #: More traits for Rust to derive.
    rust_derives: tuple[str, ...] = ()
    #: The type of another crate that Rust uses in its place, such as `libc::FILE`.
    rust_type: str = ""
    #: For a tagged union: the function that frees its contents, and the function that
    #: copies them.
    clear: str = ""
    copy: str = ""
    #: Every function with which a program might free a member of it.
    free_parts: tuple[str, ...] = ()

    def needs(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.clear, self.copy, *self.free_parts)))


#: The attributes of a handle or a record that name a function for its conversions.
CONVERTERS = ("from_text", "text_length", "clear", "copy")


class Routine(Item, frozen=True, kw_only=True):
    """The base of everything that can be called."""

    params: tuple[Param, ...] = ()
    returns: Type = VOID
    #: Its `hresult` has several success codes.
    multiple_success: bool = False
    #: The name of the error type that its return value reports. If None, the return
    #: type decides. "" means that it has none.
    error: str | None = None
    #: These take the place of its error's own `success` or `fails`.
    success: Success = ()
    fails: str = ""
    #: The return value says only whether it failed. With `last_error`, 0 is the failure.
    status: bool | None = None
    #: These mean for the return value what they mean on a `Param`. Returned text is
    #: copied, and belongs to the callee unless there is a `free`.
    string: bool = False
    free: str = ""
    borrowed: bool = False
    borrowed_if_equal: str = ""
    #: None means that nobody has vouched for it.
    safe: Vouch | None = None
    #: Python holds its global interpreter lock during the call.
    keep_gil: bool | None = None


class Callback(Routine, frozen=True, kw_only=True):
    """A pointer to a function."""

    kind = "callback"
    #: Its name in C, if it was renamed because an unrelated tag has the same name.
    c_name: str = ""
    convention: Convention = "c"
    variadic: bool = False
    #: The function that gives the user data from the first argument.
    user_data: str | None = None
    #: The value that C gets when a closure fails. For a `void` callback, the function
    #: that reports the failure to C.
    on_error: int | str | None = None

    def needs(self) -> tuple[str, ...]:
        return tuple(n for n in (self.user_data, self.on_error) if n and type(n) is str)


class Function(Routine, frozen=True, kw_only=True):
    """A function.

    An empty `symbol` means its name, and an empty `library` means the API's.
    """

    kind = "function"
    convention: Convention = "c"
    variadic: bool = False
    noreturn: bool = False
    #: It is defined in one of the API's `headers` and exported by no library, so it is
    #: called through a generated C shim. `symbol` is then its name in the header.
    inline: bool = False
    #: The length of what it returns: a number, a parameter, or a function of its arguments.
    length: str | int | None = None
    byte_length: str | int | None = None
    #: The expression that it computes. It has no symbol, so each language implements it.
    body: Expression | None = None
    #: It is a macro in one of the API's `headers`. Once loaded, it is `inline` too.
    macro: bool = False
    #: For a `macro`, the C name of the record or callback in each parameter's type, and
    #: last in the result's. An entry is empty if the C name is the type's own.
    c_names: tuple[str, ...] = ()
    #: It reports failure through the thread's last error.
    last_error: bool = False
    #: The return values that mean failure, if not null or a handle's invalid ones.
    fails_with: tuple[int, ...] = ()
    symbol: str = ""
    library: str = ""
    #: False if its symbol is hidden, so that only a static library offers it.
    exported: bool = True
    #: The number by which a Windows DLL exports it. Other systems go by the symbol.
    ordinal: int | None = None
    #: The function that looks it up by name, given its first argument or an ancestor of
    #: that handle.
    loader: str = ""
    #: It destroys the handle that owns its table.
    unloads: bool = False
    #: The CPU extensions that it needs.
    extensions: tuple[str, ...] = ()
    #: The device function that it starts.
    launches: str = ""
    #: The keys of a HAT file that the model has no attribute for, as TOML.
    hat: str = ""

    @property
    def length_function(self) -> str:
        """The name of the function that gives the length of what it returns, if one does."""
        name = self.length or self.byte_length
        is_function = isinstance(name, str) and all(p.name != name for p in self.params)
        return str(name) if is_function else ""

    def needs(self) -> tuple[str, ...]:
        named = tuple(filter(None, (self.launches, self.length_function, self.loader)))
        if self.body is None:
            return named
        return named + names_needed(self.body, [param.name for param in self.params])


class DeviceFunction(Routine, frozen=True, kw_only=True):
    """A function that runs on a GPU. No binding calls it."""

    kind = "device function"
    addon = "devices"
    hat: str = ""


class Method(Routine, frozen=True, kw_only=True):
    """A method of an interface.

    `params` omits `this`, and the API's `com` gives the convention.
    """

    kind = "method"


class Interface(Item, frozen=True, kw_only=True):
    """A COM interface.

    Its `methods` follow the base's in the vtable, and their names may repeat.
    """

    kind = "interface"
    iid: str = ""
    base: Named | None = None
    methods: tuple[Method, ...] = ()
    #: Any thread may use it.
    agile: bool = False
    #: Another interface has the same IID, so a successful QueryInterface does not prove
    #: the type.
    shared_iid: bool = False
    #: The defaults for its methods. Loading copies them into each.
    safe: Vouch | None = None
    keep_gil: bool | None = None


TypeItem = Enum | Alias | Handle | Opaque | Record | Callback | Interface
