"""Views of closures: their trampolines, their user data, and its destructor."""

import math
from typing import Any, assert_never

from bindsmith.backends.python import views
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.hints import ANY
from bindsmith.backends.python.passing import runtime_convention
from bindsmith.backends.python.scopes import CallScope
from bindsmith.model.items import Callback, Record
from bindsmith.model.types import PRIMITIVES, VOID, Pointer, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.closures import element_encoding, holder_of, keeper_of
from bindsmith.passes.calls.replacing import replaced_by
from bindsmith.passes.objects.relations import object_behind

_BYTES = (VOID, PRIMITIVES["char"], PRIMITIVES["u8"])


class Closures:
    """Makes the views of one call's closures."""

    def __init__(self, plan: CallPlan, scope: CallScope, context: Context) -> None:
        self._plan, self._scope, self._context = plan, scope, context
        self._types, self._index, self._hints = (
            context.types,
            context.index,
            scope.hints,
        )

    def closure(
        self, closure: roles.Closure, position: int, common: dict[str, Any]
    ) -> views.Closure:
        upcall, types = closure.upcall, self._types
        user_data = self._plan.arguments[closure.user_data]
        assert type(user_data) is roles.UserData
        options = self._convention(closure.callback)
        if value := upcall.on_error:
            is_finite = math.isfinite(value)
            options["on_error"] = repr(value) if is_finite else f'_b.float("{value}")'
        for option, function in ("getter", upcall.getter), (
            "reporter",
            upcall.reporter,
        ):
            if function:
                options[option] = f"lambda: {types.native(function)}"
        trampoline = views.Trampoline(
            kind="Trampoline",
            variable=self._variable(common["name"]),
            title=f"{self._scope.routine.name}: `{common['name']}`",
            position=user_data.closures.index(position),
            params=[self._declared(each, upcall) for each in upcall.arguments],
            returns=types.passed(closure.callback.returns, is_result=True),
            options=options,
        )
        hint = self._callable(upcall)
        return views.Closure(
            **common,
            takes=f"{hint} | None" if closure.param.optional else hint,
            is_optional=closure.param.optional,
            trampoline=trampoline,
        )

    def user_data(
        self, user_data: roles.UserData, common: dict[str, Any]
    ) -> views.UserData:
        keeper, destructor, is_result = "", "", False
        if (at := holder_of(self._plan, user_data, self._index)) is not None:
            handle = keeper_of(self._plan.arguments[at].param, self._index)
            for function in self._index.functions_meant(handle.free, handle)[:1]:
                keeper = self._scope.names[at]
                is_result = type(self._plan.arguments[at]) is roles.Result
                destructor = function.symbol or function.name
        common["passed"] = f"{common['local']}.number"
        return views.UserData(
            **common,
            lifetime=user_data.lifetime,
            closures=[self._scope.names[n] for n in user_data.closures],
            keeper=keeper,
            destructor=destructor,
            is_keeper_result=is_result,
            replaced=replaced_by(
                self._scope.routine, self._plan, user_data, self._index
            ),
            can_fail=self._plan.can_fail,
        )

    def destructor(
        self, destructor: roles.UserDataDestructor, common: dict[str, Any]
    ) -> views.UserDataDestructor:
        params = [
            views.Received(
                "Carrier" if position == destructor.carrier else "Zero",
                param.name,
                [self._types.passed(param.type)],
            )
            for position, param in enumerate(destructor.callback.params)
        ]
        trampoline = views.Trampoline(
            kind="UserDataDestructor",
            variable=self._variable(common["name"]),
            params=params,
            returns="None",
            options=self._convention(destructor.callback),
        )
        common["passed"] = f"{trampoline.variable}.address"
        return views.UserDataDestructor(**common, trampoline=trampoline)

    def _variable(self, name: str) -> str:
        return self._context.module.scope.invent(f"{self._scope.native}_{name}_")

    def _convention(self, callback: Callback) -> dict[str, str]:
        convention = runtime_convention(callback)
        return {"convention": f'"{convention}"'} if convention else {}

    def _declared(
        self, argument: roles.Received, upcall: roles.Upcall
    ) -> views.Received:
        """Choose the runtime class that converts one of the arguments that C passes."""
        types, param = self._types, argument.param
        optional = ["optional=True"] if param.optional else []
        match argument:
            case roles.Value() if object_behind(param.type, self._index):
                kind, arguments = "LentHandle", [types.passed(param.type), *optional]
            case roles.Value():
                kind, arguments = "Value", [types.passed(param.type)]
            case roles.Zero():
                kind, arguments = "Zero", [types.passed(param.type)]
            case roles.UserData():
                kind, arguments = "Carrier", [types.passed(param.type)]
            case roles.Text():
                kind, arguments = "Text", [types.unit(argument.unit)]
            case roles.Reference():
                kind = "Reference" if argument.mutable else "CopiedReference"
                access = '"any"' if argument.mutable else '"in"'
                arguments = [types.spell(argument.type), access, *optional]
            case roles.Slice():
                kind, arguments = self._slice(argument, upcall)
                arguments += optional + ["in_bytes=True"] * argument.in_bytes
            case roles.Length():
                kind, arguments = "Length", [types.integer(argument.type)]
                arguments += ["by_pointer=True"] * argument.by_pointer
                arguments += ["mutable=True"] * argument.mutable
            case roles.Result():
                kind, arguments = "Result", [
                    types.spell(argument.output.type),
                    *optional,
                ]
            case _:
                assert_never(argument)
        return views.Received(kind, param.name, arguments)

    def _slice(
        self, argument: roles.Slice, upcall: roles.Upcall
    ) -> tuple[str, list[str]]:
        types, length = self._types, str(argument.count)
        if argument.length is not None:
            length = f'"{upcall.arguments[argument.length].param.name}"'
        if argument.mutable:
            return "Slice", [types.pointee(Pointer(argument.element)), '"any"', length]
        if object_behind(argument.element, self._index):
            return "LentHandles", [types.spell(argument.element), '"in"', length]
        text = self._index.unalias(argument.element)
        if element_encoding(argument, self._index) and type(text) is Pointer:
            return "Texts", [types.unit(text.target), '"in"', length]
        if argument.encoding and argument.param.string:
            return "CountedText", [types.unit(argument.element), '"in"', length]
        return "CopiedSlice", [types.pointee(Pointer(argument.element)), '"in"', length]

    def _callable(self, upcall: roles.Upcall) -> str:
        hints = self._hints
        taken = filter(None, map(self._hint, upcall.arguments))
        given = [self._given(upcall.returns)] if upcall.returns else []
        for argument in upcall.arguments:
            if type(argument) is roles.Result:
                given.append(self._given(argument.output.type))
            elif type(argument) is roles.Length and argument.mutable:
                given.append(hints.builtins["int"])
        result = given[0] if given else "_b.object"
        if given[1:]:
            result = f"{hints.builtins['tuple']}[{', '.join(given)}]"
        elif upcall.returns and not result.endswith("None"):
            result += " | None"
        return f"_t.Callable[[{', '.join(taken)}], {result}]"

    def _given(self, type_: Type) -> str:
        return self._hints.argument(type_)

    def _hint(self, argument: roles.Received) -> str:
        """The type hint of a closure's parameter, or an empty string if the closure lacks it."""
        hints, param, text = self._hints, argument.param, self._hints.builtins["str"]
        match argument:
            case roles.Value():
                is_pointer = type(self._types.plain(param.type)) is Pointer
                hint = ANY if is_pointer else hints.value(param.type)
                if not object_behind(param.type, self._index):
                    return hint
            case roles.Text():
                hint = text
            case roles.Reference():
                is_record = type(self._types.item_of(argument.type)) is Record
                is_cell = argument.mutable and not is_record
                hint = (hints.ctype if is_cell else hints.value)(argument.type)
            case roles.Slice() if argument.mutable:
                is_bytes = self._index.unalias(argument.element) in _BYTES
                hint = "_b.memoryview" if is_bytes else ANY
            case roles.Slice():
                hint = f"_b.list[{hints.value(argument.element)}]"
                if element_encoding(argument, self._index):
                    hint = f"_b.list[{text} | None]"
                elif argument.encoding and param.string:
                    hint = text
                elif self._index.unalias(argument.element) in _BYTES:
                    hint = hints.builtins["bytes"]
            case roles.Length() | roles.Zero() | roles.Result() | roles.UserData():
                return ""
            case _:
                assert_never(argument)
        return f"{hint} | None" if param.optional else hint
