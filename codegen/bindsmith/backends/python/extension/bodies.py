"""Translates a macro's body to C that computes what the Python body does, with no undefined
behaviour.

The Python body raises on a null pointer or a zero divisor. On those, the compiled call falls
back to the Python body, which is only right if the C body has had no side effect yet.
"""

from typing import assert_never

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.extension.c_types import CTypes, identifier
from bindsmith.backends.python.extension.cache import Cache
from bindsmith.backends.python.extension.views import Body, NotCompiled, Prototype
from bindsmith.model.items import Function
from bindsmith.model.targets import Target
from bindsmith.passes.macros import typed as t
from bindsmith.passes.macros.typed import Typed, ValueType

_MAY_OVERFLOW = ("+", "-", "*", "<<")
_DIVISIONS = {"/": "quotient", "%": "remainder"}


class Bodies:
    """The bodies of a macro and of those that it calls, on one target."""

    def __init__(
        self,
        function: Function,
        target: Target,
        cache: Cache,
        c_types: CTypes,
        context: Context,
    ) -> None:
        self._target, self._cache, self._context = target, cache, context
        self._c_types = c_types
        path = ".".join(
            [*context.names.home(function).path, context.names.of(function)]
        )
        self._name = f"macro_{identifier(path)}"
        self._names: dict[int, str] = {}
        #: The prototypes of the bodies that are being spelled, the innermost last.
        self._open: list[Prototype] = []
        self._may_fault_late = False
        self.bodies: list[Body] = []
        self.has_effects = False
        #: The positions of the pointer arguments that the macro dereferences.
        self.followed: set[int] = set()
        self._add(function)
        if self.has_effects and self._may_fault_late:
            raise NotCompiled("the macro may fail after it has had an effect")

    def _add(self, function: Function) -> str:
        if id(function) not in self._names:
            # Each call gets its own copy of the macros that it uses, since they index its
            # cache.
            name = (
                f"{self._name}_uses_{len(self._names)}" if self._names else self._name
            )
            self._names[id(function)] = name
            typed = self._context.package.model.body_of(function, self._target)
            self._open.append(prototype := self._prototype(function))
            self.bodies.append(
                Body(name, prototype, self._as(prototype.returns.name, typed))
            )
            self._open.pop()
        return self._names[id(function)]

    def _prototype(self, function: Function) -> Prototype:
        prototype = self._c_types.prototype(function, function.convention, self._target)
        for type_ in prototype.returns, *prototype.params:
            if type_.kind in ("aggregate", "other"):
                raise NotCompiled("the macro passes more than numbers and pointers")
        return prototype

    def _spell(self, typed: Typed) -> str:
        """Spell an expression in C, with its own type, so that it can be used as an operand."""
        type_ = _c_type(typed.type)
        match typed:
            case (
                t.Integer(_, value) | t.NamedInteger(value=value) | t.Size(value=value)
            ):
                is_small = abs(value) < 2**31
                if type_ == "int32_t" and 0 <= value < 2**31:
                    return str(value)
                return (
                    f"({type_}){value if is_small else f'UINT64_C({value % 2**64:#x})'}"
                )
            case t.Float(_, value):
                special = {"inf": "INFINITY", "-inf": "-INFINITY", "nan": "NAN"}
                return f"({type_}){special.get(repr(value), repr(value))}"
            case t.String(_, value):
                return f'(uintptr_t)"{"".join(map(_character, value))}"'
            case t.Argument(_, position):
                is_same = self._open[-1].params[position].name == type_
                return f"a{position}" if is_same else f"({type_})a{position}"
            case t.Invoke():
                return f"({type_}){self._call(typed)}"
            case t.Convert(_, operand) if type_ == "bool":
                return f"({self._spell(operand)} != 0)"
            case t.Convert(_, operand):
                return self._as(type_, operand)
            case t.Prefix(_, "!", operand):
                return f"(!{self._spell(operand)})"
            case t.Prefix(_, operator, operand):
                start = "0 - " if operator == "-" else operator
                return f"({type_})({start}{self._as('uint64_t', operand)})"
            case t.Infix() if type_ == "bool":
                return self._infix(typed)
            case t.Infix():
                return f"({type_}){self._infix(typed)}"
            case t.Choice(_, condition, then, otherwise):
                test, first, second = map(self._spell, (condition, then, otherwise))
                return f"({type_})({test} ? {first} : {second})"
            case t.Then(_, first_step, second_step):
                return f"({self._spell(first_step)}, {self._spell(second_step)})"
            case t.Offset(_, pointer, count, stride):
                return f"({self._spell(pointer)} + (uintptr_t){self._spell(count)} * {stride})"
            case t.Load():
                return f"BS_LOAD({type_}, {self._place(typed)})"
            case t.Store(_, place, stored):
                self.has_effects = True
                return f"BS_STORE({type_}, {self._place(place)}, {self._spell(stored)})"
            case _:
                assert_never(typed)

    def _as(self, type_: str, typed: Typed) -> str:
        text = self._spell(typed)
        return text if _c_type(typed.type) == type_ else f"({type_}){text}"

    def _call(self, call: t.Invoke) -> str:
        function = call.function
        prototype = self._prototype(function)
        types = [param.name for param in prototype.params]
        passed = [*map(self._as, types, call.arguments)]
        passed += map(self._spell, call.arguments[len(types) :])
        if function.body is not None:
            return f"{self._add(function)}({', '.join(['self', 'fault', *passed])})"
        self.has_effects = True
        if function.variadic and not types:
            raise NotCompiled("the macro calls a function with no prototype")
        if function.loader:
            raise NotCompiled("the macro calls a function in a table")
        cached = self._cache.of("function", self._context.types.native(function))
        params = ", ".join(types + ["..."] * function.variadic) or "void"
        convention = "" if function.variadic else prototype.convention
        pointer = f"{prototype.returns.name} ({convention} *)({params})"
        return f"(({pointer})self->cache[{cached}].function)({', '.join(passed)})"

    def _infix(self, infix: t.Infix) -> str:
        type_, operator = infix.type, infix.operator
        # Only unsigned arithmetic wraps.
        operands = "uint64_t" if operator in _MAY_OVERFLOW else _c_type(infix.left.type)
        left = self._as(operands, infix.left)
        if operator not in ("<<", ">>"):
            right = self._as(operands, infix.right)
        elif type(infix.right) is t.Integer:
            right = str(infix.right.value % type_.bits)
        else:
            right = f"({self._spell(infix.right)} % {type_.bits})"
        if name := _DIVISIONS.get(operator):
            is_constant = type(infix.right) is t.Integer and infix.right.value != 0
            self._may_fault_late |= not is_constant
            return f"bs_{'signed' if type_.is_signed else 'unsigned'}_{name}({left}, {right}, fault)"
        return f"({left} {operator} {right})"

    def _place(self, load: t.Load) -> str:
        pointer = load.pointer
        while type(pointer) is t.Convert and pointer.operand.type.is_address:
            pointer = pointer.operand
        if (
            type(pointer) is t.Argument
            and pointer.type.is_address
            and len(self._open) == 1
        ):
            self.followed.add(pointer.position)
        else:
            self._may_fault_late = True
        return f"bs_place({self._spell(load.pointer)}, {load.offset}, fault)"


def _c_type(type_: ValueType) -> str:
    if type_.is_address:
        return "uintptr_t"
    if type_.kind == "integer" and type_.bits <= 64:
        return f"{'' if type_.is_signed else 'u'}int{type_.bits}_t"
    if type_.kind in ("void", "bool"):
        return type_.kind
    if name := {"f32": "float", "f64": "double"}.get(str(type_.behind)):
        return name
    raise NotCompiled(f"the macro computes with {type_.declared}")


def _character(byte: int) -> str:
    is_plain = 32 <= byte < 127 and chr(byte) not in '"\\?'
    return chr(byte) if is_plain else f"\\{byte:03o}"
