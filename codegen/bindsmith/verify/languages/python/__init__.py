"""Checking the Python package, which is imported in a separate process."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from bindsmith.backends.python.names import Names
from bindsmith.backends.python.passing import Passing
from bindsmith.backends.python.reserved import enumerator_names, field_names
from bindsmith.backends.python.types import Types
from bindsmith.backends.render import TEMPLATES
from bindsmith.model.items import Callback, Constant, Enum, Interface, Record
from bindsmith.model.types import Pointer
from bindsmith.verify import tools
from bindsmith.verify.calls import Call
from bindsmith.verify.facts import Fact
from bindsmith.verify.languages import OutOfReach, Workspace, once_per_item
from bindsmith.verify.languages.python.surface import Surface
from bindsmith.verify.languages.python.wrappers import Wrappers
from bindsmith.verify.macros.cases import Case
from bindsmith.verify.macros.check import MacroDrivers
from bindsmith.verify.observations import Observation, Observations, bit_field
from bindsmith.verify.running import Drivers
from bindsmith.verify.samples import Sample
from bindsmith.verify.truth.callee import Callee

_SCRIPT = TEMPLATES / "verify" / "probe.py"


class Probe:
    def __init__(self, workspace: Workspace) -> None:
        toolchain = workspace.subject.toolchain
        if not workspace.subject.target.python_platform:
            raise OutOfReach("there are no Python bindings for this target")
        if not toolchain.python:
            advice = f"set {toolchain.variable('PYTHON')} to one"
            raise OutOfReach(f"it needs an interpreter for this target: {advice}")
        self._python = toolchain.python
        self._workspace, self._subject = workspace, workspace.subject
        self._names = Names(workspace.subject.package)
        self._surface = Surface(workspace.subject, self._names)
        self._passing = Passing(workspace.subject.package)
        self._types = Types(workspace.subject.package, self._names, self._passing)
        self._fields = once_per_item(field_names)
        self._enumerators = once_per_item(enumerator_names)
        self._raw = {m.absolute: m.scope.invent("raw") for m in self._names.modules}
        prefix = workspace.subject.package.api.name.upper()
        #: What a script needs to import the package.
        self._package = {
            "package": self._names.package,
            "folder": str(workspace.bindings),
            "variables": [f"{prefix}_LIBRARY", f"{prefix}_SHIM"],
            "uses": self._names.uses,
            "used": [str(folder) for folder in workspace.used.values()],
        }

    def observe(self, facts: Mapping[int, Fact]) -> Observations:
        shown = Counter((id(f.item), f.path[-1].name) for f in facts.values() if f.path)
        questions = {n: self._question(fact, shown) for n, fact in facts.items()}
        asked = self._workspace.work / "facts.json"
        asked.write_text(json.dumps(self._package | {"facts": questions}))
        answers = json.loads(tools.run([*self._python, "-IB", _SCRIPT, asked]))
        return {
            n: answer if isinstance(answer, str) else self._read(fact, answer)
            for n, fact in facts.items()
            for answer in [answers[str(n)]]
        }

    def drivers(self, calls: Mapping[int, Call], callee: Callee) -> Drivers:
        details = self._package | {
            "calls": {number: self._call(call) for number, call in calls.items()},
        }
        library = self._subject.toolchain.link_library(
            [callee.object_file], self._workspace.work / "callee"
        )
        return Drivers(library, script=_SCRIPT, details=details)

    def macro_drivers(self, cases: Mapping[int, Case]) -> MacroDrivers:
        places = {n: self._surface.place(case.function) for n, case in cases.items()}
        return MacroDrivers(details=self._package | {"macros": places})

    def wrappers(self) -> Wrappers:
        can_call, work = self._passing.can_call, self._workspace.work
        return Wrappers(self._subject, self._surface, self._package, can_call, work)

    def _question(self, fact: Fact, shown: Counter[tuple[int, str]]) -> dict[str, Any]:
        item, subject = fact.item, self._subject
        question = self._surface.place(item) | {
            "form": fact.form,
            "number": self._surface.kind(fact.type),
        }
        if isinstance(item, Record) and fact.path:
            owners = zip(subject.owners(item, fact.path), fact.path, strict=True)
            path = [self._fields(owner)[field.name] for owner, field in owners]
            # Users reach a member of an anonymous record directly, unless its name repeats.
            is_direct = shown[id(item), fact.path[-1].name] == 1
            is_direct &= len(path) > 1 and path[-1] not in self._fields(item).values()
            question["pointer"] = self._surface.pointer(fact.type)
            question["path"] = path[-1:] if is_direct else path
        elif isinstance(item, Enum) and fact.enumerator:
            if root := self._names.roots(item)[fact.position]:
                question["name"] = root
            else:
                question["attribute"] = self._enumerators(item)[fact.position]
        elif isinstance(item, Interface) and fact.form != "name":
            is_slot = fact.form == "slot"
            question["attribute"] = (
                self._surface.method(item, fact.position) if is_slot else "IID"
            )
        elif fact.form == "text":
            question["unit"] = subject.size(subject.character(fact.type))
        return question

    def _read(self, fact: Fact, answer: dict[str, Any]) -> Observation:
        if fact.form == "bits":
            ones, zeros = map(bytes.fromhex, (answer["ones"], answer["zeros"]))
            return bit_field(
                0, ones, answer["full"], zeros, answer["empty"], self._subject.target
            )
        if "bytes" in answer:
            return {"bytes": bytes.fromhex(answer["bytes"])}
        if (limit := answer.pop("alignment limit", 0)) == answer.get("alignment"):
            wanted = self._subject.layouts.extent(fact.type, self._subject.target).align
            if wanted > limit:
                del answer["alignment"]
                reason = f"before Python 3.13, ctypes aligns it to {limit} and not to {wanted}"
                self._workspace.collector.mark_unchecked(fact.name, fact.topic, reason)
        is_address = isinstance(self._subject.index.underlying(fact.type), Pointer)
        if fact.form == "integer" and is_address:
            # Probes in C and Rust read an address as signed.
            sign = 1 << 8 * self._subject.target.pointer_size - 1
            answer["value"] = (answer["value"] % (2 * sign) ^ sign) - sign
        return answer

    def _call(self, call: Call) -> dict[str, Any]:
        item, index = call.item, self._subject.index
        types = self._types

        def described(sample: Sample) -> dict[str, Any]:
            behind = index.underlying(sample.type)
            is_enum = isinstance(index.item_behind(sample.type), Enum)
            kind = self._subject.kind(behind) if is_enum else self._surface.kind(behind)
            spelled = types.spell(sample.type)
            return {
                "size": sample.size,
                "kind": kind,
                "type": spelled,
                "points": isinstance(behind, Pointer),
                "pointer": self._surface.pointer(sample.type),
            }

        arguments = [described(sample) for sample in call.arguments]
        params = call.routine.params if call.routine else ()
        for argument, param in zip(arguments, params, strict=False):
            argument["type"] = types.passed(param.type)
        how = {Constant: "constant", Callback: "callback", Interface: "method"}
        return self._surface.place(item) | {
            "how": how.get(type(item), "function" if call.routine else "variable"),
            "raw": self._raw[self._names.home(item).absolute],
            "method": isinstance(item, Interface)
            and self._surface.method(item, call.slot),
            "unsized": call.is_unsized,
            "arguments": arguments,
            "fixed": len(params),
            "result": call.result and described(call.result),
        }
