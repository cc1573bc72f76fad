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
#: C keeps a callback until the call returns, until it has called it once, or until the
#: process ends. Any other scope is the name of a parameter.
SCOPES = ("call", "once", "forever")
#: What a person promises of a call. `True`: no arguments of the right types can do harm.
#: `"inferred"`: the declaration tells the whole contract, so its arguments decide.
Vouch = bool | Literal["inferred"]
#: Which threads may use a handle: the one that made it, one at a time, or several at once.
Threads = Literal["one", "movable", "shared"]
#: Whether a call takes a handle over from its owner: whatever happens, or unless it fails.
Consumption = bool | Literal["on_success"]

#: An address that is still one word in a comment, and between Markdown's angle brackets.
URL = r"https?://[A-Za-z0-9._~:/?#@!$&'()*+,;=%\[\]-]+"

#: The return values that mean success. Once checked, each is a number and not a name.
Success = tuple[int | str, ...]
#: The return values that mean failure. `zero` is also null and false.
Sign = Literal["negative", "nonzero", "zero"]

#: `system` is stdcall on 32-bit Windows and C's elsewhere. `microsoft` is what
#: `system` is on Windows, on every system (`ms_abi`); `sysv` is its opposite.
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
    """What fields and parameters share. A length is a number or the name of a sibling."""

    type: Type
    #: A checked parameter has none, as it is passed by value.
    qualifiers: Qualifiers = ()
    length: str | int | None = None
    byte_length: str | int | None = None
    #: How many elements it needs, from its siblings. A parameter's may be `info.count` too.
    computed_length: Size | None = None
    #: There are several values, or more than the type says, and no length is known.
    array: bool = False
    #: Text that ends in NUL.
    string: bool = False
    #: May be null.
    optional: bool = False


class Case(Node, frozen=True, kw_only=True):
    """What a tagged pointer points at, or `void`, when its tag is the enumerator `name`."""

    type: Type


class Field(Declarator, frozen=True, kw_only=True):
    bits: int | None = None
    align: int | None = None
    packed: bool = False
    #: C gives it no name: a padding bit-field, or a record whose members show through.
    anonymous: bool = False
    #: The sibling whose value says which of `cases` this `void*` points at.
    tag: str = ""
    cases: tuple[Case, ...] = ()
    #: What a new record holds here in place of zero. `sizeof` is the record's size. A
    #: field that is itself a record passes that size on to its own `sizeof` field.
    #: Any other default is a value, or until it is checked, the name of one.
    default: Value | None = None
    #: The sibling that says how much of what this points at is done with.
    cursor: str = ""
    #: This `void*` points at the next struct of a chain.
    chain: bool = False
    #: It is the tag of a record that has `clear`, which holds nothing under these values.
    empty: tuple[int, ...] = ()
    #: The value of that tag under which the record holds this member.
    case: int | None = None
    #: This case is a truth value, which is this number when true.
    truth: int | None = None
    #: Whoever gets the record as a result closes this handle.
    owned: bool = False


class Param(Declarator, frozen=True, kw_only=True):
    direction: Direction | None = None
    #: The parameter whose IID says which interface this one receives. None leaves it to
    #: the `const guid*` just before, if there is one; "" says that there is none.
    iid_from: str | None = None
    #: The function that frees what this receives.
    free: str = ""
    #: What this receives is not the caller's to release, close or free.
    borrowed: bool = False
    #: The parameter whose value it may receive, which is then not the caller's to free.
    borrowed_if_equal: str = ""
    #: The return values after which what it received means nothing, and is not freed.
    undefined_if_returns: tuple[int, ...] = ()
    #: The callee takes this handle over, so the caller must not use or close it again.
    consumed: Consumption = False
    #: The callee keeps the pointer after it returns.
    retained: bool = False
    #: The handle, if it is valid, for which the callee keeps the pointer until it is freed.
    retained_by: str = ""
    #: The callee calls this callback without a check for null. `optional` overrules it.
    nonnull: bool = False
    #: How long the callee keeps this callback: one of `SCOPES`, or the name of a handle
    #: or of a destructor for the user data. None means that nothing says.
    scope: str | None = None
    #: The parameter that carries this callback's user data, which makes it a closure.
    #: On a parameter of a `Callback`, "" says that the user data comes back in it.
    user_data: str | None = None
    #: Which threads the callee calls this closure on. None leaves it to the scope.
    threads: Threads | None = None
    #: This text may be an integer below 65536 instead, as a Windows resource or atom is.
    or_id: bool = False
    #: `array` is only an importer's doubt that this is one value or one string.
    doubted: bool = False
    #: The wrapper asks for the count, and then for the elements. A name is that of the
    #: parameter that receives the count, and "" leaves it to the length or the return value.
    ask_twice: str | None = None
    #: The return values which say that there was too little room. Checked, they are numbers.
    incomplete: tuple[int | str, ...] = ()
    #: The wrapper makes this buffer of a fixed length, and the user gets what is in it.
    as_result: bool = False
    #: It is a buffer whose size only the library's manual tells.
    unsized: bool = False
    #: It receives the address of this many bytes, which the caller may use in place.
    mapped: Size | None = None
    #: The parameter that says how many bytes apart its elements are.
    stride: str = ""
    #: Must be zero.
    reserved: bool = False
    #: It is an array of numbers with these axes. Strides and the offset count elements.
    shape: tuple[Size, ...] | None = None
    strides: tuple[Size, ...] | None = None
    offset: int = 0
    #: It is an array of any shape, with at least this many numbers in a row.
    size: Size | None = None
    #: What each `u16` of an array holds.
    element: HalfFloat | None = None


class Enumerator(Node, frozen=True, kw_only=True):
    value: int
    #: Named only on its type, not at the root too.
    scoped: bool = False


class Item(Node, frozen=True, kw_only=True):
    """One name may have several definitions, whose targets do not overlap."""

    kind: ClassVar[str]
    #: For a kind that is no C declaration, the subpackage of each back end that renders it.
    addon: ClassVar[str] = ""
    module: str = ""
    targets: Targets = TARGETS
    #: For a type that another generated package defines: that package's name, then a
    #: dot and the type's module there if it has several.
    package: str = ""
    #: The address of its page in the library's manual.
    url: str = ""

    def needs(self) -> tuple[str, ...]:
        """The items that it depends on other than through types."""
        return ()


class Constant(Item, frozen=True, kw_only=True):
    """Text has the type `const char*`, or a pointer to another of `CHARACTERS`."""

    kind = "constant"
    type: Type
    value: Value
    #: Programs start from it and change their copy, so Python gives a new one at each use.
    initializer: bool = False
    #: It says which revision of something this is, so its value is meant to change.
    revision: bool = False


class Variable(Item, frozen=True, kw_only=True):
    kind = "variable"
    type: Type
    const: bool = False
    qualifiers: Qualifiers = ()
    thread_local: bool = False
    symbol: str = ""
    library: str = ""
    #: As of a `Function`.
    exported: bool = True


class Enum(Item, frozen=True, kw_only=True):
    """Once checked, `type` is an integer primitive, and `members` go by value.

    Of those that share a value, the one to print comes first.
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
    #: Its name in C, where an unrelated tag has that too.
    c_name: str = ""
    #: It is another name of an enum, and so names the constructor too.
    synonym: bool = False
    #: The checker moves it to the record or the opaque type behind the alias.
    rust_type: str = ""


class Handle(Item, frozen=True, kw_only=True):
    """A type of its own over an integer or a pointer."""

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
    #: The function that adds a reference, which `free` then takes away.
    add_ref: str = ""
    #: None means that nothing says, which for an object is `one`.
    threads: Threads | None = None
    #: It is text. These functions make one from units and their count, and count its units.
    from_text: str = ""
    text_length: str = ""
    #: It points at a pointer that is the same for a table's owner and its descendants.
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
    #: As `#pragma pack(N)`: caps the alignment of every member.
    pack: int | None = None
    #: As `__attribute__((packed))`: gives way to a member's own `align`.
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
    #: It is a tagged union. These functions free what it holds, and copy that into another.
    clear: str = ""
    copy: str = ""

    def needs(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.clear, self.copy)))


#: The attributes of a handle or a record that name a function for its conversions.
CONVERTERS = ("from_text", "text_length", "clear", "copy")


class Routine(Item, frozen=True, kw_only=True):
    """Anything that is called."""

    params: tuple[Param, ...] = ()
    returns: Type = VOID
    #: Its `hresult` has more than one way to say success.
    multiple_success: bool = False
    #: The error type that its return value tells of. None leaves it to the return type,
    #: and "" says that there is none.
    error: str | None = None
    #: These take the place of its error's own `success` or `fails`.
    success: Success = ()
    fails: str = ""
    #: The return value says only whether it failed. With `last_error`, 0 is the failure.
    status: bool | None = None
    #: These say of the return value what they say of a `Param`. Text that it returns
    #: is copied, and is the callee's unless there is a `free`.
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
    #: As of an `Alias`.
    c_name: str = ""
    convention: Convention = "c"
    variadic: bool = False
    #: The function that gives the user data from the first argument.
    user_data: str | None = None
    #: What C gets when a closure fails. If it returns nothing, the function that tells C.
    on_error: int | str | None = None

    def needs(self) -> tuple[str, ...]:
        return tuple(n for n in (self.user_data, self.on_error) if n and type(n) is str)


class Function(Routine, frozen=True, kw_only=True):
    """An empty `symbol` means its name, and an empty `library` that of the API."""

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
    #: What it computes. No library exports it: each language's bindings compute the same.
    body: Expression | None = None
    #: It is a macro in one of the API's `headers`. Once loaded, it is `inline` too.
    macro: bool = False
    #: For each parameter of a `macro` and then its result, what C calls the record or
    #: the callback in its type. Empty where that is the type's own name.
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
    #: The function that finds it by name, for the handle that it takes first or an ancestor.
    loader: str = ""
    #: It destroys the handle whose table it is in.
    unloads: bool = False
    #: The CPU extensions that it needs.
    extensions: tuple[str, ...] = ()
    #: The device function that it starts.
    launches: str = ""
    #: What a HAT file says of it besides, as TOML.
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
    """It runs on a GPU, so no binding calls it."""

    kind = "device function"
    addon = "devices"
    hat: str = ""


class Method(Routine, frozen=True, kw_only=True):
    """`params` leaves `this` out. The convention is that of the API's `com`."""

    kind = "method"


class Interface(Item, frozen=True, kw_only=True):
    """`methods` follow those of the base in the vtable; their names may repeat."""

    kind = "interface"
    iid: str = ""
    base: Named | None = None
    methods: tuple[Method, ...] = ()
    #: Any thread may use it.
    agile: bool = False
    #: Another interface has its IID too, so an object's answer to that IID proves nothing.
    shared_iid: bool = False
    #: The defaults for its methods. Loading moves them there.
    safe: Vouch | None = None
    keep_gil: bool | None = None


TypeItem = Enum | Alias | Handle | Opaque | Record | Callback | Interface
