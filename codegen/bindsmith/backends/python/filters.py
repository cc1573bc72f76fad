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
    """Render one step of a call: for each argument, call the macro that its role has, if any.

    Calls share the views of their arguments, so the text is cached on the view.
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
