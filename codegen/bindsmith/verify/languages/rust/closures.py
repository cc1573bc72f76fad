"""Writing a Rust closure that reports its arguments.

It uses helpers from wrappers/driver.rs.j2.
"""

from bindsmith.model.types import VOID, Pointer
from bindsmith.verify.subject import Subject
from bindsmith.verify.wrappers.contracts import Argument


def closure_expression(argument: Argument, subject: Subject) -> str:
    closure, at = argument.closure, argument.position
    assert closure
    taken = [each for each in closure.arguments if each.is_passed_by_user]
    count = sum(each.is_given for each in closure.arguments)
    count += subject.index.unalias(closure.callback.returns) != VOID
    names = ", ".join(f"c{each.position}" for each in taken)
    steps = " ".join(_shown(each, subject) for each in taken)
    results = ", ".join(f"watch.gives({index})" for index in range(count))
    body = f"watch.entered(); {steps} ({results})"
    made = f"{{ let watch = Watch::new({at}); move |{names}| {{ {body} }} }}"
    if not argument.param.optional:
        return made
    if closure.lifetime != "call":
        made = f"Box::new({made})"
    else:
        made = f"&{made}" if closure.is_shared else f"&mut {made}"
    return f"or_none({at}, Some({made}))"


def _shown(argument: Argument, subject: Subject) -> str:
    at, param = argument.position, argument.param
    if argument.role == "value":
        return f"watch.saw({at}, &c{at});"
    value = f"c{at}.unwrap()" if param.optional else f"c{at}"
    if argument.role == "text" and subject.size(argument.type) > 1:
        return f"watch.saw_text({at}, {value});"
    if argument.role == "text":
        return f"watch.saw({at}, {value}.to_bytes());"
    is_list = param.string and type(subject.index.unalias(argument.type)) is Pointer
    if is_list and param.direction in (None, "in"):
        return f"for text in {value} {{ watch.saw({at}, text.unwrap().to_bytes()); }}"
    return f"watch.saw({at}, &*{value});"
