"""The checks that need to run: each call, and each read of a variable."""

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.shim import shim_symbol
from bindsmith.model.items import (
    Callback,
    Constant,
    Function,
    Interface,
    Item,
    Method,
    Param,
    Variable,
)
from bindsmith.model.types import PRIMITIVES, VOID, Array
from bindsmith.verify.facts import is_function_address
from bindsmith.verify.samples import Sample, Sampler
from bindsmith.verify.subject import Subject

#: Pseudo-positions beside those of the arguments. `SUBJECT` is a method's object, or a
#: callback's function pointer.
RESULT, SUBJECT = -1, -2
#: The types of the arguments that are passed for `...`.
EXTRAS = tuple(PRIMITIVES[name] for name in ("i32", "f64", "i64"))


class Call(Struct, frozen=True):
    name: str
    item: Function | Callback | Interface | Variable | Constant
    #: The parameters, and then any of `EXTRAS`.
    arguments: tuple[Sample, ...] = ()
    #: The result, or the value of a variable or a constant. For an unsized array, its
    #: first element.
    result: Sample | None = None
    #: The symbol under which the callee is exported.
    symbol: str = ""
    method: Method | None = None
    #: The method's position in the vtable, as the description has it.
    slot: int = 0
    #: The variable is an array of no stated length.
    is_unsized: bool = False

    @property
    def routine(self) -> Function | Callback | Method | None:
        return self.item if isinstance(self.item, Function | Callback) else self.method

    @property
    def topic(self) -> str:
        return "constants" if isinstance(self.item, Constant) else "calls"


def calls_of(subject: Subject, sampler: Sampler) -> list[Call]:
    """List the calls to check.

    A call's index is its number in the callee and in every driver.
    """

    def argument(param: Param) -> Sample:
        sample = sampler.sample(f"`{param.name}`", subject.as_parameter(param.type))
        # C passes a copy of such a `va_list`, so its address cannot be compared.
        return (
            replace(sample, mask=b"")
            if subject.is_record_va_list(param.type)
            else sample
        )

    def signature(
        routine: Function | Callback | Method,
    ) -> tuple[tuple[Sample, ...], Sample | None]:
        arguments = list(map(argument, routine.params))
        if arguments and not isinstance(routine, Method) and routine.variadic:
            arguments += [sampler.sample(f"the variadic {t}", t) for t in EXTRAS]
        never = isinstance(routine, Function) and routine.noreturn
        if never or subject.index.unalias(routine.returns) == VOID:
            return tuple(arguments), None
        return tuple(arguments), sampler.sample("the result", routine.returns)

    calls = []
    for item in subject.items:
        if isinstance(item, Function) and item.body is None:
            calls.append(
                Call(item.name, item, *signature(item), symbol_of(subject, item))
            )
        elif isinstance(item, Callback):
            calls.append(Call(item.name, item, *signature(item)))
        elif isinstance(item, Interface):
            first = len(subject.index.vtable(item)) - len(item.methods)
            calls += [
                Call(f"{item.name}.{m.name}", item, *signature(m), method=m, slot=slot)
                for slot, m in enumerate(item.methods, first)
            ]
        elif isinstance(item, Variable):
            whole = type_ = subject.index.unalias(item.type)
            if isinstance(whole, Array) and not whole.length:
                type_ = whole.element
            if subject.is_sized(type_):
                value, symbol = sampler.sample("the value", type_), symbol_of(
                    subject, item
                )
                calls.append(
                    Call(
                        item.name,
                        item,
                        (),
                        value,
                        symbol,
                        is_unsized=type_ is not whole,
                    )
                )
        elif isinstance(item, Constant) and is_function_address(subject, item):
            value = sampler.sample("the value", item.type)
            calls.append(Call(item.name, item, result=value))
    return calls


def symbol_of(subject: Subject, item: Function | Variable) -> str:
    if is_inline(item):
        assert isinstance(item, Function)
        return shim_symbol(subject.package.api, item)
    return item.symbol or item.name


def is_inline(item: Item) -> bool:
    return isinstance(item, Function) and item.inline
