"""The filters that Python's templates use."""

from collections.abc import Callable, Iterable, Mapping

from bindsmith.backends.publishing import toml_string
from bindsmith.backends.python.text import docstring, indented, quoted
from bindsmith.backends.python.views import Argument


def steps(
    arguments: Iterable[Argument],
    macros: Mapping[str, Callable[..., str]],
    *rest: object,
) -> str:
    """What the macro of each argument's role gives, where that role has one.

    Calls share the views of their arguments, so each is rendered once.
    """
    texts = []
    for argument in arguments:
        if macro := macros.get(argument.role):
            if macro not in argument.rendered:
                argument.rendered[macro] = macro(argument, *rest)
            texts.append(argument.rendered[macro])
    return "".join(texts)


FILTERS = {
    "toml": toml_string,
    "docstring": docstring,
    "indented": indented,
    "quoted": quoted,
    "steps": steps,
}
