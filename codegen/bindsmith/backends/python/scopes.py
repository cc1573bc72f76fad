"""The names within the body of one call."""

from collections.abc import Iterable

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.reserved import parameter_names
from bindsmith.model.items import Function, Method
from bindsmith.model.names import unused_name


class CallScope:
    """The names of one call's parameters and locals. A local is renamed if a parameter has
    its name.

    `native` is the variable that holds the call's declaration.
    """

    def __init__(
        self,
        routine: Function | Method,
        native: str,
        context: Context,
        siblings: Iterable[str] = (),
    ) -> None:
        """`siblings` are the other names in the class of a method."""
        self.routine, self.native = routine, native
        self.names = parameter_names(routine, type(routine) is Method)
        self._taken = set(self.names)
        self.result = self.invent("result")
        self.hints = context.hints.within([*self.names, *siblings])
        #: How the call takes what it frees, if it is a destructor.
        self.frees = type(routine) is Function and context.shared.destructors.frees(
            routine
        )
        #: The arguments that a macro frees, if the macro is not simply a destructor.
        self.freed = (
            context.shared.destructors.freed_by(routine)
            if type(routine) is Function and routine.body and not self.frees
            else {}
        )
        self._locals = [self.invent(f"{name}_arg") for name in self.names]

    def local(self, position: int) -> str:
        """The variable of an argument once it is converted."""
        return self._locals[position]

    def invent(self, name: str) -> str:
        self._taken.add(name := unused_name(name, self._taken))
        return name
