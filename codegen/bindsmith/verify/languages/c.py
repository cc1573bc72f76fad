"""Checking the generated C header, compiled as a user would compile it."""

from collections.abc import Mapping
from functools import partial

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.interfaces import Interfaces, InterfaceView
from bindsmith.backends.c.records import member_names
from bindsmith.model.items import Callback, Constant, Enum, Interface, Item, Record
from bindsmith.model.types import Array, Named, Type
from bindsmith.verify import c_probe, tools
from bindsmith.verify.calls import Call
from bindsmith.verify.facts import Fact
from bindsmith.verify.languages import Workspace, once_per_item
from bindsmith.verify.macros.cases import Case
from bindsmith.verify.macros.check import MacroDrivers
from bindsmith.verify.macros.truth import driver_line
from bindsmith.verify.observations import Observations
from bindsmith.verify.running import Drivers
from bindsmith.verify.truth.callee import Callee

_STRICT_POINTERS = [
    f"-Werror={warning}"
    for warning in ("incompatible-pointer-types", "pointer-sign", "int-conversion")
]


class Probe:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._subject = workspace, workspace.subject
        self._context = Context(workspace.subject.package)
        self._names = self._context.names
        self._interfaces = Interfaces(self._context)
        self._view = once_per_item(self._view_of)
        self._members = once_per_item(
            partial(member_names, self._context, target=workspace.subject.target)
        )
        folders = (workspace.bindings, *workspace.used.values())
        self._compiler = [
            *workspace.subject.toolchain.compiler,
            # A package may have the name of a standard header, which must not be hidden.
            *(f"-iquote{folder / 'include'}" for folder in folders),
            *(f"-idirafter{folder / 'include'}" for folder in folders),
        ]
        if not workspace.subject.toolchain.own_compiler:
            self._compiler.append("-ffreestanding")
            # The header checks which C library is in use, but a freestanding build
            # includes none.
            if macro := workspace.subject.target.libc_macro:
                self._compiler.append(f"-D{macro}")
        header = (
            workspace.bindings / "include" / f"{workspace.subject.package.api.name}.h"
        )
        # It is included by path, because the system may have a header of the same name.
        self._compiler += ["-include", str(header)]

    def observe(self, facts: Mapping[int, Fact]) -> Observations:
        source = self._workspace.work / "probe.c"
        return c_probe.observe(self._subject, facts, self, "", self._compiler, source)

    def drivers(self, calls: Mapping[int, Call], callee: Callee) -> Drivers:
        def wrap(lines: list[str]) -> str:
            return tools.render("driver.c.j2", lines=lines)

        lines = {
            number: [f"BINDSMITH_DRIVE({number}) {{ {self._steps(call)}; }}"]
            for number, call in calls.items()
        }
        source, output = (
            self._workspace.work / "driver.c",
            self._workspace.work / "driver.o",
        )
        # `-w` would silence the pointer warnings too.
        command = [word for word in self._compiler if word != "-w"] + _STRICT_POINTERS
        command += [*tools.SHARED, "-c", str(source), "-o", str(output)]
        refused = tools.compile_lines(source, lines, wrap, command)
        toolchain, objects = self._subject.toolchain, (output, callee.object_file)
        if not toolchain.loads_libraries:
            return Drivers(None, refused, objects=objects)
        return Drivers(toolchain.link_library(objects, output), refused)

    def macro_drivers(self, cases: Mapping[int, Case]) -> MacroDrivers:
        def line(number: int, case: Case) -> str:
            types = [self._spell(param.type) for param in case.function.params]
            call = f"({self._names.of_value(case.function)})({{}})"
            return driver_line(f"bindsmith_ours_{number}", case, call, types)

        def wrap(lines: list[str]) -> str:
            return tools.render("macros/trials.c.j2", head="", lines=lines)

        lines = {number: [line(number, case)] for number, case in cases.items()}
        source, output = (
            self._workspace.work / "trials.c",
            self._workspace.work / "trials.o",
        )
        command: tools.Command = [
            *self._compiler,
            *tools.SHARED,
            "-fwrapv",
            "-c",
            source,
            "-o",
            output,
        ]
        return MacroDrivers([output], tools.compile_lines(source, lines, wrap, command))

    def wrappers(self) -> None:
        return None

    def type(self, fact: Fact) -> str:
        if fact.form == "image":
            return f"__typeof__({self.value(fact)})"
        return self._spell(Named(fact.item.name, fact.item.module))

    def member(self, fact: Fact) -> str:
        assert isinstance(fact.item, Record)
        names, steps = self._members(fact.item), []
        for field in fact.path:
            if id(field) in names:
                steps.append(names[id(field)])
                if inner := field.anonymous and self._subject.record_behind(field.type):
                    names = self._members(inner)
        return ".".join(steps)

    def value(self, fact: Fact) -> str:
        if isinstance(fact.item, Enum) and fact.enumerator:
            return self._names.of_enumerator(fact.item, fact.enumerator)
        if isinstance(fact.item, Interface):
            return self._view(fact.item).iid_name
        return self._names.of_value(fact.item)

    def slot(self, fact: Fact) -> list[str]:
        view = self._view(fact.item)
        name = view.slots[fact.position].name
        return [f"__builtin_offsetof({view.vtable}, {name}) / sizeof(void *)"]

    def preamble(self, fact: Fact) -> str:
        if fact.form != "member" or not self._same_type("", fact.type):
            return ""
        member = f"BINDSMITH_ANY({self.type(fact)}).{self.member(fact)}"
        return f"{self._same_type(member, fact.type)} "

    def _same_type(self, expression: str, type_: Type) -> str:
        """An assertion that a pointer or a callback has the description's type.

        For an array, it is about the elements. For any other type, it is "".
        """
        while isinstance(array := self._subject.index.unalias(type_), Array):
            expression, type_ = f"{expression}[0]", array.element
        if not self._subject.is_address(type_):
            return ""
        return f"BINDSMITH_HAS_TYPE({expression}, {self._spell(type_)});"

    def _view_of(self, interface: Item) -> InterfaceView:
        assert isinstance(interface, Interface)
        count = len(self._subject.index.vtable(interface))
        views = self._interfaces.views(interface)
        return next(view for view in views if len(view.slots) == count)

    def _spell(self, type_: Type) -> str:
        return self._context.types.spell(type_)

    def _steps(self, call: Call) -> str:
        item, own = call.item, Named(call.item.name, call.item.module)
        if isinstance(item, Constant):
            return f"BINDSMITH_RESULT_OF({self._names.of_value(item)})"
        if not call.routine:
            assert call.result
            value = self._names.of_value(item) + "[0]" * call.is_unsized
            return f"{self._same_type(value, call.result.type)} BINDSMITH_SHOW({value})"
        steps = [
            f"BINDSMITH_MAKE({at}, {at}, {self._spell(sample.type)})"
            for at, sample in enumerate(call.arguments)
        ]
        arguments = [f"BINDSMITH_MADE({at})" for at in range(len(steps))]
        for at, param in enumerate(call.routine.params):
            if self._subject.is_record_va_list(param.type):
                arguments[at] = "(__builtin_va_list){0}"
        if isinstance(item, Interface):
            steps.append("BINDSMITH_MAKE(subject, BINDSMITH_SUBJECT, void *)")
            arguments.insert(0, "BINDSMITH_MADE(subject)")
            function = self._view(item).slots[call.slot].helper
        elif isinstance(item, Callback):
            steps.append(
                f"BINDSMITH_MAKE(subject, BINDSMITH_SUBJECT, {self._spell(own)})"
            )
            function = "BINDSMITH_MADE(subject)"
        else:
            function = self._names.of_value(item)
        # In parentheses, a name that nothing declares is an error in every version of C.
        made = f"({function})({', '.join(arguments)})"
        if call.result:
            checked = self._same_type("bindsmith_result", call.result.type)
            made = f"BINDSMITH_RESULT_OF({made}); {checked}"
        return "; ".join([*steps, made])
