"""The rules for fields and parameters."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.items import Declarator, Field, Node, Param, Record
from bindsmith.model.targets import Targets
from bindsmith.model.types import BOOL, GUID, Array, Pointer, Type
from bindsmith.passes.check.names import report_repeat
from bindsmith.passes.check.types import Fault, Form, TypeRules
from bindsmith.passes.layout import primitive_extent

MAX_ALIGNMENT = 8192
_PACKINGS = (1, 2, 4, 8, 16)


class DeclaratorChecker:
    def __init__(self, rules: TypeRules, log: Log) -> None:
        self._rules, self._index, self._log = rules, rules.index, log

    @contextmanager
    def reporting(self, node: Node, key: str) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._log.error(node.at(key), fault.message, fault.hint)

    def require(
        self, node: Node, key: str, type_: Type, targets: Targets, *, sized: bool
    ) -> None:
        try:
            self._rules.require(type_, targets[0], sized=sized)
        except Fault as fault:
            self._log.error(node.at(key), fault.message, fault.hint)

    def check_record(self, record: Record, targets: Targets) -> None:
        if record.pack is not None and record.pack not in _PACKINGS:
            message = f"a packing of {record.pack} is out of range"
            self._log.error(record.at("pack"), message, "use 1, 2, 4, 8 or 16")
        self._check_alignment(record)
        forms = self._rules.forms(targets[0])
        has_anonymous = False
        for field in record.fields:
            if (
                field.length is field.byte_length is field.align is field.bits is None
                and not field.anonymous
                and forms[field.type] != "unusual"
            ):
                continue
            has_anonymous |= field.anonymous
            self._check_lengths(field, record.fields, targets)
            self._check_alignment(field)
            if not self._rules.can_follow(field.type):
                continue
            may_be_flexible = field is record.fields[-1] and not record.union
            is_array = isinstance(self._index.unalias(field.type, targets[0]), Array)
            self.require(
                field,
                "type",
                field.type,
                targets,
                sized=not (may_be_flexible and is_array),
            )
            if field.bits is not None:
                with self.reporting(field, "bits"):
                    self._check_bits(field, field.bits, targets)
            elif field.anonymous and not isinstance(
                self._index.item_behind(field.type), Record
            ):
                message = f"`{field.name}` cannot be anonymous"
                hint = "only a struct, a union or a bit-field can"
                self._log.error(field.at("anonymous"), message, hint)
        if has_anonymous:
            self._check_shown_names(record, targets)

    def check_params(
        self, params: tuple[Param, ...], forms: Mapping[Type, Form], targets: Targets
    ) -> tuple[Param, ...]:
        """Check parameters, and turn each array into a pointer, as C does.

        If there is no array, `params` itself is returned.
        """
        decayed = {}
        for param in params:
            form = forms[param.type]
            if form == "pointer" and not param.iid_from:
                if param.length is param.byte_length is None:
                    continue
                if _has_usual_counter(param, params, forms):
                    continue
            elif (
                form != "unusual"
                and param.length is param.byte_length is None
                and param.direction in (None, "in")
                and not param.iid_from
            ):
                continue
            checked = self._check_param(param, params, targets)
            if checked is not param:
                decayed[id(param)] = checked
        return tuple(decayed.get(id(p), p) for p in params) if decayed else params

    def _check_param(
        self, param: Param, params: Sequence[Param], targets: Targets
    ) -> Param:
        if self._rules.can_follow(param.type):
            behind = self._index.unalias(param.type, targets[0])
            if isinstance(behind, Array):
                self.require(param, "type", behind, targets, sized=False)
                qualifiers = self._index.qualifiers(param.type, param.qualifiers)
                param = _decayed(replace(param, qualifiers=qualifiers), behind)
            else:
                self.require(param, "type", param.type, targets, sized=True)
            self._check_direction(param, params)
        self._check_lengths(param, params, targets)
        return param

    def _check_alignment(self, node: Record | Field) -> None:
        align = node.align
        if align is not None and (
            align.bit_count() != 1 or not 0 < align <= MAX_ALIGNMENT
        ):
            message = f"an alignment of {align} is out of range"
            self._log.error(
                node.at("align"), message, f"use a power of two up to {MAX_ALIGNMENT}"
            )

    def _check_bits(self, field: Field, bits: int, targets: Targets) -> None:
        for target in targets:
            name = self._rules.integer_name(field.type, target)
            if name is None and self._index.unalias(field.type, target) != BOOL:
                hint = "use an integer type, an enum or bool"
                raise Fault(f"a bit-field cannot be of type `{field.type}`", hint)
            most = 8 * primitive_extent(name, target).size if name else 1
            if not (0 if field.anonymous else 1) <= bits <= most:
                hint = f"use 1 to {most}, or 0 with `anonymous: true`"
                raise Fault(
                    f"a width of {bits} bits is out of range for {field.type}", hint
                )

    def _check_shown_names(self, record: Record, targets: Targets) -> None:
        """Report repeated names.

        The members of an anonymous record share the outer record's namespace.
        """
        seen: dict[str, Node] = {f.name: f for f in record.fields if not f.anonymous}
        pending = [field for field in record.fields if field.anonymous]
        while pending:
            holder = pending.pop()
            if not self._rules.can_follow(holder.type):
                continue
            inner = self._index.item_behind(holder.type, targets[0])
            for field in inner.fields if isinstance(inner, Record) else ():
                if field.anonymous:
                    pending.append(field)
                elif field.name in seen:
                    report_repeat(field, seen[field.name], self._log)
                    return
                else:
                    seen[field.name] = field

    def _check_direction(self, param: Param, siblings: Sequence[Param]) -> None:
        pointer = self._index.underlying(param.type)
        if param.direction in ("out", "inout") and not isinstance(pointer, Pointer):
            message = f"`{param.name}` is not a pointer, so nothing can come out of it"
            self._log.error(param.at("dir"), message, f"did you mean `{param.type}*`?")
        if not param.iid_from:
            return
        with self.reporting(param, "iid_from"):
            asker = _sibling(param.iid_from, param, siblings, "the IID")
            if self._rules.can_follow(asker.type) and self._pointee(asker.type) != GUID:
                raise Fault(
                    f"`{asker.name}` is not an IID", "its type must be const guid*"
                )
            if not isinstance(self._pointee(param.type), Pointer):
                raise Fault(f"`{param.name}` cannot receive an object", "use void**")

    def _pointee(self, type_: Type) -> Type | None:
        pointer = self._index.unalias(type_)
        return (
            self._index.unalias(pointer.target)
            if isinstance(pointer, Pointer)
            else None
        )

    def _check_lengths(
        self, declarator: Declarator, siblings: Sequence[Declarator], targets: Targets
    ) -> None:
        if declarator.length is not None:
            with self.reporting(declarator, "length"):
                if declarator.byte_length is not None:
                    raise Fault(
                        "there are two lengths", "keep `length` or `byte_length`"
                    )
                self._check_length(declarator.length, declarator, siblings, targets)
        elif declarator.byte_length is not None:
            with self.reporting(declarator, "byte_length"):
                self._check_length(
                    declarator.byte_length, declarator, siblings, targets
                )

    def _check_length(
        self,
        length: str | int,
        declarator: Declarator,
        siblings: Sequence[Declarator],
        targets: Targets,
    ) -> None:
        if isinstance(length, int):
            if length < 0:
                raise Fault(f"a length of {length} is out of range", "write 0 or more")
        else:
            counter = _sibling(length, declarator, siblings, "the length").type
            if self._rules.can_follow(counter):
                counter = self._pointee(counter) or counter
                if not self._rules.integer_name(counter, targets[0]):
                    hint = "a length is an integer, or a pointer to one"
                    raise Fault(f"`{length}` cannot be a length", hint)
        if self._rules.can_follow(declarator.type) and not isinstance(
            self._index.underlying(declarator.type), Pointer | Array
        ):
            hint = "only a pointer or an array can"
            raise Fault(f"`{declarator.name}` cannot have a length", hint)


def _has_usual_counter(
    param: Param, siblings: Sequence[Param], forms: Mapping[Type, Form]
) -> bool:
    """Whether the parameter has exactly one length, which names an integer or a pointer to one."""
    if param.length is not None and param.byte_length is not None:
        return False
    name = param.byte_length if param.length is None else param.length
    for other in siblings:
        if other.name == name and other is not param:
            counter = other.type.target if type(other.type) is Pointer else other.type
            return forms[counter] == "integer"
    return False


def _sibling(
    name: str, declarator: Declarator, siblings: Sequence[Declarator], what: str
) -> Declarator:
    others = {other.name: other for other in siblings if other.name != declarator.name}
    if name not in others:
        kind = "field" if isinstance(declarator, Field) else "parameter"
        hint = did_you_mean(
            name, others, f"name another {kind} beside `{declarator.name}`"
        )
        raise Fault(f"{what} `{name}` names no {kind}", hint)
    return others[name]


def _decayed(param: Param, array: Array) -> Param:
    pointer = Pointer(array.element, param.direction == "in", param.qualifiers)
    param = replace(param, type=pointer, qualifiers=())
    if param.length is not None or param.byte_length is not None:
        return param
    return replace(param, length=array.length, array=array.length is None)
