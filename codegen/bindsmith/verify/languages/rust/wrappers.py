"""Writing a line of Rust that calls each wrapper.

It uses helpers from wrappers/driver.rs.j2.
"""

from collections.abc import Callable, Mapping

from bindsmith.model.items import Function, Interface, Method, Record
from bindsmith.passes.tags import is_tagged
from bindsmith.verify.languages.rust.closures import closure_expression
from bindsmith.verify.languages.rust.lines import Lines
from bindsmith.verify.running import Drivers
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.callee import Callee
from bindsmith.verify.wrappers.contracts import Argument, Contract, Result

#: Room for the objects of any slice whose length is not fixed.
_MOST_OBJECTS = 8
_ERROR_CODES = {
    "hresult": "code().0",
    "status": "number()",
    "last_error": "raw_os_error().unwrap_or(0)",
}


class Wrappers:
    """The `WrapperDriver` for Rust.

    `compile_` builds a library from a template and the body of each driver.
    """

    has_lists = has_shapes = False

    def __init__(
        self,
        subject: Subject,
        lines: Lines,
        compile_: Callable[[str, Mapping[int, object], Callee], Drivers],
    ) -> None:
        self._subject, self._lines, self._compile = subject, lines, compile_

    def can_free(self, function: Function) -> bool:
        return self._lines.can_free(function)

    def has_wrapper(self, routine: Function | Method) -> bool:
        return isinstance(routine, Method) or not (routine.variadic or routine.noreturn)

    def build(self, steps: Mapping[int, object], callee: Callee) -> Drivers:
        return self._compile("wrappers/driver.rs.j2", steps, callee)

    def step(self, contract: Contract) -> str:
        call, before, after = contract.call, [], []
        passed, asked = [], []
        if isinstance(call.item, Interface):
            owner = self._lines.type_path(call.item)
            function = f"{owner}::{self._lines.method_name(call.item, call.slot)}"
            before.append(f"let this = {owner}::from_raw(this());")
            passed.append("&this")
        else:
            function = self._lines.value_path(call.item)
        for argument in contract.arguments:
            if argument.role == "interface":
                asked.append(self._interface(argument))
            elif argument.is_passed_by_user:
                passed.append(self._passed(argument))
                before += self._objects(argument)
            if argument.role == "objects":
                at, as_raw = argument.position, f"{self._interface(argument)}::as_raw"
                after.append(f"show_elements({at}, &a{at}, {as_raw});")
        generics = f"::<{', '.join(asked)}>" if asked else ""
        made = f"{function}{generics}({', '.join(passed)})"
        if contract.failure == "array":
            made = f'match {made} {{ Ok(results) => {{ ask(c"succeeded", []); results }} Err(error) => return refused(&error) }}'
        elif contract.failure:
            code = f"error.{_ERROR_CODES[contract.failure]} as isize"
            failed = f'{{ ask(c"failed", [{code}]); return }}'
            made = f"match {made} {{ Ok(results) => results, Err(error) => {failed} }}"
        names = ", ".join(f"r{index}" for index in range(len(contract.results)))
        after += [self._shown(*each) for each in enumerate(contract.results)]
        after.append('ask(c"succeeded", []);')
        after += [
            f'if ask(c"hands_over", []) != 0 {{ let _ = {self._lines.value_path(result.free)}(r{index}); }}'
            for index, result in enumerate(contract.results)
            if result.free and result.may_be_handed_over
        ]
        return " ".join([*before, f"let ({names}) = {made};", *after])

    def _interface(self, node: Argument | Result) -> str:
        assert node.interface
        return self._lines.type_path(node.interface)

    def _objects(self, argument: Argument) -> list[str]:
        """The statements that make an argument's objects, which outlive the call."""
        at = argument.position
        if argument.role == "object":
            return [
                f"let a{at} = {self._interface(argument)}::from_raw(object({at}, 0));"
            ]
        if argument.role != "objects":
            return []
        own = self._interface(argument)
        is_read = argument.param.direction != "out"
        maker = f"Some({own}::from_raw)" if is_read else "None"
        room = _fixed_length(argument) or _MOST_OBJECTS
        made = f"let mut a{at} = objects::<{own}, {room}>({at}, {maker});"
        return (
            [made] if argument.is_written else [made, f"let b{at} = borrowed(&a{at});"]
        )

    def _passed(self, argument: Argument) -> str:
        at, param = argument.position, argument.param
        item = self._subject.index.item_behind(argument.type)
        borrow = "&mut *" if argument.is_written else "&*"
        is_descriptor = isinstance(item, Record) and is_tagged(item)
        if argument.closure:
            return closure_expression(argument, self._subject)
        if argument.role == "value":
            # A destructor takes a handle or its owner, so the type has to be named.
            is_generic = item and argument.is_consumed
            named = f"::<{self._lines.type_path(item)}>" if item and is_generic else ""
            passed = f"value{named}({at})"
            if not argument.is_retained:
                return passed
        elif argument.role == "reference":
            if item and is_descriptor and not (argument.is_written or param.optional):
                return f"value::<{self._lines.type_path(item)}>({at})"
            # A call that writes to a tagged union takes its owner too.
            is_union = isinstance(item, Record) and item.clear
            named = f"::<{self._lines.type_path(item)}>" if item and is_union else ""
            passed = f"{borrow}reference{named}({at})"
        elif argument.role == "array":
            is_cell = argument.is_one_number and argument.is_written
            passed = f"{borrow}{'reference' if is_cell else 'slice'}({at})"
        elif argument.role == "slice":
            passed = f"{borrow}{'array' if _fixed_length(argument) else 'slice'}({at})"
        elif argument.role == "text":
            is_narrow = self._subject.size(argument.type) == 1
            passed = f"{'narrow' if is_narrow else 'wide'}({at})"
        elif argument.role == "object":
            passed = f"&a{at}"
        else:
            passed = f"lent({at}, &b{at})"
            if argument.is_written:
                passed = f"&mut a{at}[..count({at})]"
            if _fixed_length(argument):
                passed = f"({passed}).try_into().unwrap()"
        return f"optional({at}, {passed})" if param.optional else passed

    def _shown(self, index: int, result: Result) -> str:
        name = f"r{index}"
        if buffer := result.buffer:
            given = f"{name}.as_ref()" if buffer.is_option else f"Some(&{name})"
            if buffer.is_text:
                return f"show_text({index}, &{given});"
            return f"match {given} {{ Some(items) => show({index}, &items[..]), None => show_nothing({index}) }}"
        if result.form == "text":
            return f"show_text({index}, &{name});"
        if result.form == "owned":
            return f"show({index}, core::ops::Deref::deref(&{name}));"
        if result.form == "array":
            return f"show_array({index}, &{name}, &{name}.shape());"
        if result.form == "value":
            return f"show({index}, &{name});"
        shown = f"show({index}, &{self._interface(result)}::as_raw(object))"
        given = f"&{name}" if result.may_be_absent else f"Some(&{name})"
        return f"match {given} {{ Some(object) => {shown}, None => show_nothing({index}) }}"


def _fixed_length(argument: Argument) -> int:
    length = argument.param.length or argument.param.byte_length
    return length if isinstance(length, int) else 0
