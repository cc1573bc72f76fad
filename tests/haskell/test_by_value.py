"""Calls through the bridge, to functions that the C compiler was given directly."""

import random

import pytest

from bindsmith.backends.haskell.targets import served
from bindsmith.model.api import Api
from bindsmith.model.items import Function, Param
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import PRIMITIVES, Named
from tests import toolchains
from tests.haskell.packages import run_program, write_package
from tests.layout.random_records import ENUMS, random_records, spell_records
from tests.toolchains import run

pytestmark = pytest.mark.slow
SCALARS = ("i8", "u16", "i32", "u64", "f32", "f64", "complex_f32", "guid", "long")

MAIN = """\
{-# LANGUAGE ScopedTypeVariables #-}
import Check
import Foreign
import Records

-- | The callee gives back its second record only if all else arrived too.
try :: forall a. (Storable a, Eq a, Show a) => (Int8 -> a -> Double -> a -> Int64 -> IO a) -> IO ()
try call = do
  let from n = withArray (take (sizeOf (undefined :: a)) (cycle [n .. 61 :: Word8])) (peek . castPtr)
  first <- from 30
  second <- from 1
  call (-3) first 0.5 second 77 >>= (`is` second)

main :: IO ()
main = do
%s
  putStrLn "ok"
"""


def second_of(record, convention):
    types = (
        PRIMITIVES["i8"],
        Named(record.name),
        PRIMITIVES["f64"],
        Named(record.name),
    )
    params = [
        Param(name=f"p{n}", type=t) for n, t in enumerate((*types, PRIMITIVES["i64"]))
    ]
    return Function(
        name=f"second_{record.name}",
        params=tuple(params),
        returns=Named(record.name),
        convention=convention,
        targets=TARGETS[:1] if convention == "microsoft" else TARGETS,
    )


def definition(function):
    name, abi = function.returns.name, function.convention == "microsoft"
    return f"""
{"__attribute__((ms_abi))" * abi} {name} {function.name}(signed char a, {name} b, double c, {name} d, long e) {{
    return a == -3 && c == 0.5 && e == 77 ? d : b;
}}"""


def test_random_records_there_and_back(tmp_path):
    dice = random.Random(6)
    records = random_records(6, 160, SCALARS)
    functions = [second_of(r, dice.choice(("c", "c", "microsoft"))) for r in records]
    api = Api(name="records", items=(*ENUMS, *records, *functions))
    skipped = write_package(api, tmp_path)
    assert all("compilers differ" in reason for reason in skipped.values())
    bound = [function for function in functions if function.name not in skipped]
    assert len(bound) > 20

    source, built = tmp_path / "library.c", tmp_path / "library.o"
    source.write_text(spell_records(records) + "".join(map(definition, bound)))
    run([toolchains.clang(), "-w", "-O1", "-fPIC", "-c", source, "-o", built])
    main = MAIN % "\n".join(f"  try {function.name}" for function in bound)
    assert run_program(tmp_path, main, built) == "ok\n"

    for target in served(TARGETS):
        flags = (
            f"--target={target.clang_triple}",
            "-ffreestanding",
            "-Wall",
            "-Werror",
        )
        run([toolchains.clang(), *flags, "-fsyntax-only", tmp_path / "cbits/bridge.c"])
