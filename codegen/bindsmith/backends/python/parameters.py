"""How each parameter and return value is spelled: its role at run time, and its hints."""

from msgspec import Struct

from bindsmith.backends.package import Package
from bindsmith.backends.python.hints import Hints
from bindsmith.backends.python.passing import Passing
from bindsmith.backends.python.text import (
    Code,
    call,
    listed,
    prefixed,
    subscript,
)
from bindsmith.backends.python.types import ADDED, ADDRESS, TEXT_POINTERS, Types
from bindsmith.model.items import Callback, Function, Handle, Routine
from bindsmith.model.targets import Targets
from bindsmith.model.types import VOID, Array, Pointer, Primitive, Type
from bindsmith.passes.calls import Argument, Call, keep_closers, takes_address
from bindsmith.passes.calls.pointees import never_closed


class Spelling(Struct, gc=False):
    """A role is `head`, the parameter's name, and `options`."""

    head: str
    options: list[Code]
    #: `options` on one line, each after a comma.
    tail: str
    #: What the user passes and gets, if anything, and what the raw call does.
    takes: Code | None
    gives: Code | None
    raw: Code
    #: It may be left out, where all that follow may be.
    optional: bool
    #: An IID or its request, whose hints depend on what else the call has.
    is_generic: bool


class Parameters:
    def __init__(self, package: Package, types: Types, passing: Passing) -> None:
        self._package, self._index = package, package.index
        self._types, self._can_call = types, passing.can_call

    def spell(
        self, routine: Routine, names: list[str], targets: Targets, hints: Hints
    ) -> tuple[Call, list[Spelling], Spelling]:
        """Its call, and the spellings of its parameters and its return value."""
        planned = keep_closers(self._package.call_of(routine), targets, self._can_call)
        spellings, memo = [], hints.spellings
        for argument in planned.arguments:
            param, free, partner = argument.param, argument.free, argument.partner
            key: object = (
                argument.role,
                param.type,
                param.optional,
                param.direction,
                param.array,
                param.borrowed,
                argument.may_be_absent,
                argument.consumed,
                argument.retained,
                argument.same_as,
                argument.undefined_if,
                param.or_id,
                argument.in_bytes,
                argument.encoding,
                argument.count if partner is None else names[partner],
                id(free),
            )
            known = memo.get(key)
            if known is None:
                known = memo[key] = self._argument(argument, names, hints)
            spellings.append(known)
        free = planned.return_free
        key = (
            routine.returns,
            planned.fallible,
            planned.keeps_return,
            planned.fails_with,
            planned.return_encoding,
            planned.return_same_as,
            id(free),
        )
        known = memo.get(key)
        if known is None:
            known = memo[key] = self._returns(routine.returns, planned, hints)
        return planned, spellings, known

    def _argument(self, argument: Argument, names: list[str], hints: Hints) -> Spelling:
        param, position = argument.param, argument.partner
        partner = str(argument.count) if position is None else f'"{names[position]}"'
        spell_role = getattr(self, f"_{argument.role}")
        role, options, takes, gives = spell_role(argument, partner, hints)
        optional = param.optional and self._may_be_null(argument)
        if optional:
            options.append("optional=True")
        raw = hints.argument(param.type)
        return self._spelling(role, options, takes, gives, raw, optional)

    def _spelling(
        self,
        role: str,
        options: list[Code],
        takes: Code | None,
        gives: Code | None,
        raw: Code,
        optional: bool = False,
    ) -> Spelling:
        tail = "".join([f", {option}" for option in options])
        head = self._types.helper(role)
        is_generic = role in ("Iid", "Request")
        return Spelling(head, options, tail, takes, gives, raw, optional, is_generic)

    def _may_be_null(self, argument: Argument) -> bool:
        if argument.role != "value":
            return argument.role not in ("length", "zero", "iid")
        item = self._index.item_behind(argument.type)
        behind = self._index.underlying(argument.type)
        return isinstance(item, Handle | Callback) or type(behind) is Pointer

    def _returns(self, type_: Type, planned: Call, hints: Hints) -> Spelling:
        raw = hints.value(type_)
        gives = raw if planned.keeps_return else None
        if planned.fallible:
            kept: list[Code] = ["kept=True"] if planned.keeps_return else []
            return self._spelling("Code", kept, None, gives, raw)
        options = [self._types.passed(type_, is_result=True)]
        if planned.fails_with:
            failures = listed([str(value) for value in planned.fails_with])
            options.append(prefixed("fails_with=", failures))
            options += [] if planned.keeps_return else ["kept=False"]
        if gives is not None:
            is_text, free = bool(planned.return_encoding), planned.return_free
            gives = self._given(type_, is_text, free, options, hints) or gives
            if free and planned.return_same_as is not None:
                options.append(f"same_as={planned.return_same_as}")
        return self._spelling("Returns", options, None, gives, raw)

    def _given(
        self,
        type_: Type,
        is_text: bool,
        free: Function | None,
        options: list[Code],
        hints: Hints,
    ) -> Code | None:
        """Adds the options for text or an owner. Gives the hint, if they change it."""
        hint: Code | None = None
        if free:
            closer: list[Code] = [self._types.item(free)]
            if (invalid := never_closed(type_, self._index)) != (0,):
                closer.append(listed([str(value) for value in invalid]))
            if takes_address(type_, free, self._index):
                closer.append("by_address=True")
            options.append(call(f"owner={self._types.helper('Closer')}", *closer))
            hint = subscript(self._types.helper("Owned"), self._held(type_, hints))
        if is_text:
            pointer = self._index.unalias(type_)
            assert isinstance(pointer, Pointer)
            options.append(prefixed("text=", self._types.unit(pointer.target)))
            hint = subscript("_t.Maybe", hints.builtin("str"))
        return hint

    def _held(self, type_: Type, hints: Hints) -> Code:
        behind = self._index.underlying(type_)
        if type(behind) is Pointer:
            type_ = Pointer(behind.target)
        return hints.value(type_)

    def _value(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        type_ = argument.type
        options = [self._types.passed(type_)]
        is_handle = type(self._index.item_behind(type_)) is Handle
        if is_handle and not self._package.raw:
            options += ["consumed=True"] if argument.consumed else []
            options += ["by_address=True"] if argument.by_pointer else []
            return "Handle", options, hints.handle(type_), None
        pointer = self._types.plain(type_)
        if type(pointer) is Pointer and not isinstance(options[0], str):
            options += ["const=True"] if pointer.const else []
        role = "Retained" if argument.retained else "Value"
        if (
            role == "Value"
            and not self._package.raw
            and self._is_written_array(argument)
        ):
            role = "Buffer"
        return role, options, hints.argument(type_), None

    def _is_written_array(self, argument: Argument) -> bool:
        param, pointer = argument.param, self._index.unalias(argument.type)
        if not param.array or type(pointer) is not Pointer or pointer.const:
            return False
        element = self._index.unalias(pointer.target)
        if param.direction == "inout":
            # Imported data also says this of bytes that are only read.
            return str(element) not in ("u8", "i8", "void")
        return param.direction == "out" and element != VOID

    def _interface(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        assert argument.interface
        kind = self._types.item(argument.interface)
        return "Object", [kind], hints.argument(argument.type), None

    def _reference(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        options = [self._types.unit(argument.type)]
        if argument.mutable:
            options.append("mutable=True")
        takes = hints.argument(argument.param.type)
        if not argument.mutable and self._is_number(argument.type):
            takes = subscript("_t.Either", hints.value(argument.type), takes)
        return "Reference", options, takes, None

    def _is_number(self, type_: Type) -> bool:
        behind = self._index.underlying(type_)
        return type(behind) is Primitive and behind.name not in ADDED

    def _string(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        role = "TextOrId" if argument.param.or_id else "Text"
        return role, [self._types.unit(argument.type)], "_t.Text", None

    def _slice(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        options: list[Code] = [partner]
        if argument.mutable:
            is_out = argument.param.direction == "out"
            options.append(f'direction="{"out" if is_out else "inout"}"')
        if argument.in_bytes:
            options.append("in_bytes=True")
        if interface := argument.interface:
            takes = subscript("_t.Objects", hints.item(interface))
            return "Objects", [self._types.item(interface), *options], takes, None
        if self._index.unalias(argument.type) == VOID:
            return "Slice", ["None", *options], "_t.Bytes", None
        element = self._types.unit(argument.type)
        return "Slice", [element, *options], hints.argument(argument.param.type), None

    def _length(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        options = [self._types.integer(argument.type)]
        options += ["by_pointer=True"] if argument.by_pointer else []
        options += ["mutable=True"] if argument.mutable else []
        gives = hints.builtin("int") if argument.mutable else None
        return "Length", options, None, gives

    def _zero(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        return "Zero", [self._types.passed(argument.type)], None, None

    def _iid(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        return "Iid", [], None, None

    def _request(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        borrowed = ["borrowed=True"] if argument.param.borrowed else []
        return "Request", [partner, *borrowed], None, None

    def _result(self, argument: Argument, partner: str, hints: Hints) -> "_Parts":
        type_ = argument.type
        if interface := argument.interface:
            borrowed = ["borrowed=True"] if argument.param.borrowed else []
            kind = hints.item(interface)
            gives: Code = (
                subscript("_t.Maybe", kind) if argument.may_be_absent else kind
            )
            return "NewObject", [self._types.item(interface), *borrowed], None, gives
        options = [self._types.spell(type_)]
        own = self._given(type_, bool(argument.encoding), argument.free, options, hints)
        if argument.free and argument.same_as is not None:
            options.append(f"same_as={argument.same_as}")
        if argument.free and argument.undefined_if:
            values = listed([str(value) for value in argument.undefined_if])
            options.append(prefixed("undefined_if=", values))
        behind = self._index.underlying(type_)
        if type(behind) is Pointer and behind.target in TEXT_POINTERS and not own:
            # Its owner is not known, so the user may need its address to free it.
            type_ = Pointer(behind.target)
            options[0] = self._types.spell(type_)
        is_object = isinstance(behind, Array | Pointer) and options[0] != ADDRESS
        gives = hints.ctype(type_) if is_object else hints.value(type_)
        return "Result", options, None, own or gives


#: The runtime's class, its options, and the hints of what is passed and what is got.
_Parts = tuple[str, list[Code], Code | None, Code | None]
