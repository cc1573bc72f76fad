"""Writing the Rust function that runs one trial of a macro."""

from bindsmith.verify.languages.rust.lines import Lines
from bindsmith.verify.macros.cases import Case


def trial_line(number: int, case: Case, lines: Lines) -> str:
    arguments = ", ".join(f"argument({n})" for n in range(len(case.params)))
    call, result = (
        f"{lines.value_path(case.function, 'raw::')}({arguments})",
        case.returns,
    )
    if result.kind == "float":
        call = f"keep({call}, |x: f{result.bits}| f64::from(x).to_bits())"
    elif result.kind != "void":
        inner = f"{'i' if result.is_signed else 'u'}{max(result.bits, 8)}"
        call = f"keep({call}, |x: {inner}| x as u64)"
    return f'#[no_mangle] unsafe extern "C" fn bindsmith_ours_{number}() {{ {call}; }}'
