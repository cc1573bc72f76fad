"""Causes and their reach, renames, selection, versions and large inputs."""

import pytest

from bindsmith import BindsmithError
from tests.diff.support import breaks, compared, rules

IID = "11111111-2222-3333-4444-55555555555"


def test_a_cause_is_reported_once_with_its_reach(tmp_path):
    text = """
        aliases: {Spot: Point}
        structs:
          Point: {fields: [x: f32, y: %s]}
          Line: {fields: [ends: "Spot[2]"]}
          Path: {fields: [first: Line, more: {struct: [last: Point]}]}
          List: {fields: [head: Path*]}
          Unrelated: {fields: [list: List*]}
        unions: {Any: {fields: [point: Point, room: "u64[8]"]}}
        interfaces:
          ICanvas: {methods: [Draw: {params: [line: Line*]}, Clear: {}]}
        functions: {origin: {returns: Spot}}
    """
    (change,) = compared(tmp_path, text % "f32", text % "f64").changes
    assert change.reach == {
        "sizes": ["Line", "Path"],
        "contents": ["Any"],
        "pointers": ["List"],
        "functions": ["origin"],
        "methods": ["ICanvas.Draw"],
    }
    assert "changes the size of 2 records, the content of 1 record" in change.message
    assert change.message.endswith("the signature of 1 function and 1 method")


def test_a_base_that_grows_is_the_one_cause(tmp_path):
    text = f"""
        interfaces:
          IBase: {{base: IUnknown, iid: {IID}1, methods: [%s]}}
          IMiddle: {{base: IBase, iid: {IID}2, methods: [Go: {{}}]}}
          ILeaf: {{base: IMiddle, iid: {IID}3, methods: [Stop: {{}}]}}
    """
    (change,) = compared(tmp_path, text % "A: {}", text % "A: {}, B: {}").changes
    assert (change.rule, change.item) == ("interface-extended", "IBase")
    assert change.reach == {"vtables": ["ILeaf", "IMiddle"]}


def test_overloads_that_trade_slots(tmp_path):
    text = (
        "interfaces: {I: {methods: [Set: {params: [a: %s]}, Set: {params: [a: %s]}]}}"
    )
    report = compared(tmp_path, text % ("f32", "u8*"), text % ("u8*", "f32"))
    assert rules(report) == ["vtable-slot-moved"]


def test_one_insertion_in_an_enum_is_one_break(tmp_path):
    old = "enums: {E: {values: {A: 0, B: 1, C: 2, D: 3}}}"
    new = "enums: {E: {values: {A: 0, X: 1, B: 2, C: 3, D: 4}}}"
    change, _ = compared(tmp_path, old, new).changes
    assert change.message == "enum `E` shifts `B`, `C` and `D` by 1"


def test_renames_leave_their_users_alone(tmp_path):
    text = f"""
        opaque: {{Engine: {{}}}}
        structs: {{Node: {{fields: [next: Node*, engine: Engine*]}}}}
        interfaces: {{IFoo: {{base: IUnknown, iid: {IID}1}}}}
        functions: {{walk: {{params: [n: Node*, foo: IFoo*], symbol: w}}}}
    """
    names = {"Engine": "Motor", "Node": "Link", "IFoo": "IBar", "walk": "go"}
    new = text
    for before, after in names.items():
        new = new.replace(before, after)
    report = compared(tmp_path, text, new)
    assert breaks(report) == [("item-renamed", name) for name in sorted(names)]
    assert len(report.changes) == len(names)


def test_unrelated_items_are_no_rename(tmp_path):
    text = "constants: {%s: {type: i32, value: 1}}\nfunctions: {%s: {}}"
    report = compared(tmp_path, text % ("RED", "start"), text % ("TIMEOUT", "flush"))
    assert breaks(report) == [("symbol-removed", "start"), ("item-removed", "RED")]


def test_the_same_bits_are_the_same_value(tmp_path):
    text = "constants: {N: {type: f64, value: .nan}, X: {type: %s, value: %s}}"
    report = compared(tmp_path, text % ("i32", -1), text % ("u32", 0xFFFFFFFF))
    assert rules(report) == ["signedness-changed"]
    report = compared(tmp_path, text % ("i32", -1), text % ("u64", 0xFFFFFFFF))
    assert rules(report) == ["constant-value-changed", "type-replaced"]
    report = compared(tmp_path, text % ("f64", "0.0"), text % ("f64", "-0.0"))
    assert rules(report) == ["constant-value-changed"]


def test_a_pattern_need_match_only_one_version(tmp_path):
    old = "opaque: {Pen: {}}\nfunctions: {draw: {params: [pen: Pen*]}, keep: {}}"
    new = "opaque: {Pen: {}}\nfunctions: {keep: {returns: i32}}"
    assert breaks(compared(tmp_path, old, new, only="draw")) == [
        ("symbol-removed", "draw")
    ]
    assert rules(compared(tmp_path, new, old, only="draw")) == ["item-added"]
    assert rules(compared(tmp_path, old, new, exclude="draw")) == ["signature-changed"]
    with pytest.raises(BindsmithError, match="did you mean `draw`"):
        compared(tmp_path, old, new, only="drow")


def test_exclude_hides_only_what_it_would_for_generate(tmp_path):
    text = "modules: {A: {opaque: {P: }}, B: {opaque: {Q: , %s}}, C: {opaque: {R: }}}"
    report = compared(tmp_path, text % "P: ", text % "", exclude="A")
    assert breaks(report) == [("item-removed", "P")]
    kept = "functions: {TMP_f: {}, g: {}}\n"
    old = kept + "enums: {E: {values: {TMP_A: 0}}}"
    assert rules(compared(tmp_path, old, kept, exclude="TMP_*")) == ["item-removed"]
    report = compared(tmp_path, old, kept, exclude="*")
    assert report.warnings == ("neither version has any item to compare",)


def test_a_namesake_that_was_there_before_is_no_move(tmp_path):
    text = "modules: {A: {functions: {keep: {}, %s}}, B: {functions: {f: {symbol: b}}}}"
    report = compared(tmp_path, text % "f: {}", text % "", only="A")
    assert breaks(report) == [("symbol-removed", "f")]


def test_an_item_that_leaves_the_selection_is_followed(tmp_path):
    text = "modules: {A: {functions: {keep: {}, %s}}, B: {functions: {other: {}, %s}}}"
    old = text % ("draw: {}, wipe: {}", "")
    new = text % ("", "draw: {}, wipe: {returns: i32}")
    assert breaks(compared(tmp_path, old, new, only="A")) == [
        ("signature-changed", "wipe"),
        ("item-moved", "draw"),
        ("item-moved", "wipe"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "change", "warning"),
    [
        ("1.2.0", "2.0.0", "break", ""),
        ("1.2.0", "1.3.0", "break", "a major bump is due, and the version only goes"),
        ("1.2.0", "1.2.0", "break", "a major bump is due, and the version stays"),
        ("0.2.5", "0.3.0", "break", ""),
        ("0.2.5", "0.2.6", "break", "a major bump is due"),
        ("0.2.5", "0.2.6", "addition", ""),
        ("1.9", "1.10", "addition", ""),
        ("1.2.0", "1.2.1", "addition", "a minor bump is due"),
        ("v1.2.0", "v1.2.1", "doc", ""),
        ("2.0.0-rc.1", "2.0.0", "break", ""),
        ("2.0", "1.0", "doc", "the version goes down"),
        ("spring", "summer", "doc", "a patch bump is due, and the step"),
    ],
)
def test_declared_versions(tmp_path, old, new, change, warning):
    functions = {"break": "", "addition": "f: {}, g: {}", "doc": "f: {doc: Runs.}"}
    report = compared(
        tmp_path,
        f"version: {old}\nfunctions: {{f: {{}}}}",
        f"version: {new}\nfunctions: {{{functions[change]}}}",
    )
    assert [w[: len(warning)] for w in report.warnings] == [warning] * bool(warning)


@pytest.mark.slow
def test_chains_longer_than_python_recurses(tmp_path):
    def chain(letter, end, nested=""):
        links = [
            f"  {letter}{n}: {{fields: [next: {letter}{n + 1}]{nested}}}"
            for n in range(3000)
        ]
        return "\n".join([*links, f"  {letter}3000: {{fields: [end: {end}]}}", ""])

    (change,) = compared(
        tmp_path, "structs:\n" + chain("A", "u8"), "structs:\n" + chain("A", "u16")
    ).changes
    assert len(change.reach["sizes"]) == 3000
    both = "structs:\n" + chain("A", "i32") + chain("B", "f32")
    both += "functions: {f: {params: [p: %s0*]}}"
    assert rules(compared(tmp_path, both % "A", both % "B")) == ["signature-changed"]
