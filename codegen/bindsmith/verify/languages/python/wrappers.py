"""What wrappers/driver.py needs to know to call each wrapper."""

from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path

from bindsmith.backends.render import TEMPLATES
from bindsmith.model.items import (
    Function,
    Interface,
    Method,
    Param,
    Record,
)
from bindsmith.model.types import VOID, Pointer
from bindsmith.verify.languages.python.surface import ADDRESS, Data, Surface
from bindsmith.verify.running import Drivers
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.callee import Callee
from bindsmith.verify.wrappers.contracts import (
    Argument,
    Closure,
    Contract,
    Result,
    Undrivable,
)

_SCRIPT = TEMPLATES / "verify" / "wrappers" / "driver.py"


class Wrappers:
    """The `WrapperDriver` for Python.

    `package` has what a script needs to import the bindings.
    """

    has_lists = has_shapes = True

    def __init__(
        self,
        subject: Subject,
        surface: Surface,
        package: Data,
        can_call: Callable[[Function], bool],
        work: Path,
    ) -> None:
        self._subject, self._index, self._surface = subject, subject.index, surface
        self._package, self._can_call, self._work = package, can_call, work

    def can_free(self, function: Function) -> bool:
        return self._can_call(function)

    def has_wrapper(self, routine: Function | Method) -> bool:
        return True

    def build(self, steps: Mapping[int, object], callee: Callee) -> Drivers:
        library = self._subject.toolchain.link_library(
            [callee.object_file], self._work / "callee"
        )
        details = self._package | {"steps": steps, "numpy": _numpy_folder()}
        return Drivers(library, script=_SCRIPT, details=details)

    def step(self, contract: Contract) -> Data:
        call, method = contract.call, None
        if any(argument.is_array for argument in contract.arguments):
            if not self._subject.toolchain.is_native:
                raise Undrivable("NumPy is loaded only for this machine's own target")
            if not _numpy_folder():
                raise Undrivable("NumPy is not installed beside Bindsmith")
        if isinstance(call.item, Interface):
            method = self._surface.method(call.item, call.slot)
        return self._surface.place(call.item) | {
            "method": method,
            "arguments": [
                self._argument(argument)
                for argument in contract.arguments
                if argument.is_passed_by_user
            ],
            "outputs": [a.position for a in contract.arguments if a.role == "output"],
            "results": list(map(self._result, contract.results)),
            "failure": contract.failure,
        }

    def _argument(self, argument: Argument) -> Data:
        data: Data = {"position": argument.position, "role": argument.role}
        if argument.closure:
            return data | self._closure(argument.closure)
        if argument.interface:
            return data | {"interface": self._surface.place(argument.interface)}
        type_ = self._index.unalias(argument.type)
        if argument.role == "value":
            return data | self._value(argument)
        if argument.role == "slice" and type_ == VOID:
            return data | {"type": {"ctypes": "c_uint8"}, "listed_as": "bytes"}
        if argument.role in ("reference", "slice"):
            if not (ctype := self._surface.ctype(type_)):
                raise Undrivable(f"the manual names no ctypes type for `{type_}`")
            is_record = isinstance(self._index.item_behind(type_), Record)
            is_listed = is_record or (
                self._surface.kind(type_) and str(type_) != "char32"
            )
            return data | {"type": ctype, "listed_as": "list" if is_listed else ""}
        return data

    def _closure(self, closure: Closure) -> Data:
        given = [each for each in closure.arguments if each.is_given]
        if self._index.unalias(returns := closure.callback.returns) != VOID:
            given.insert(0, Argument(0, Param(name="", type=returns), "value", returns))
        taken = [each for each in closure.arguments if each.is_passed_by_user]
        return {
            "takes": [self._received(each) for each in taken],
            "gives": [self._value(each) for each in given],
        }

    def _received(self, argument: Argument) -> Data:
        """Describe an argument that a closure receives.

        For a slice, describe one element.
        """
        behind = self._index.underlying(self._subject.as_parameter(argument.type))
        return {
            "position": argument.position,
            "size": 1 if behind == VOID else self._subject.size(behind),
            "kind": self._surface.kind(behind),
        }

    def _value(self, argument: Argument) -> Data:
        """Describe a value to pass, which is a number, an enumerator or a ctypes object."""
        type_ = self._index.unalias(self._subject.as_parameter(argument.type))
        size = self._subject.size(type_)
        enum = self._surface.enum(type_)
        ctype = self._surface.ctype(type_)
        if not (ctype or size == self._subject.target.pointer_size):
            raise Undrivable(f"the manual names no ctypes type for `{type_}`")
        return {
            "size": size,
            "kind": (
                self._subject.kind(enum.type) if enum else self._surface.kind(type_)
            ),
            "enum": enum and self._surface.place(enum),
            # Any pointer takes a `c_void_p`.
            "type": ctype or ADDRESS,
        }

    def _result(self, result: Result) -> Data:
        type_ = result.buffer.element if result.buffer else result.type
        behind = self._index.underlying(type_)
        return {
            "form": result.form,
            "size": 1 if behind == VOID else self._subject.size(behind),
            "kind": self._surface.kind(behind),
            "points": isinstance(behind, Pointer),
            "interface": result.interface and self._surface.place(result.interface),
            "free": result.may_be_handed_over
            and result.free
            and self._surface.place(result.free),
        }


def _numpy_folder() -> str | None:
    """The folder that NumPy is imported from. The runner has no site packages."""
    spec = find_spec("numpy")
    return str(Path(spec.origin).parents[1]) if spec and spec.origin else None
