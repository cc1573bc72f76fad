"""Opcodes and operand enums, against a published crate and Khronos's grammar."""

import json
import shutil

import pytest

from tests.haskell.packages import cabal, generate, run_program, sources
from tests.toolchains import ROOT
from tests.toolchains.data import spirv_grammars

pytestmark = pytest.mark.slow

SPIRV = """\
import Check
import Data.SpirV.Enum.Code
import Data.SpirV.Enum.CooperativeMatrixOperands
import Data.SpirV.Enum.Dim
import qualified Data.SpirV.Enum.GLSL_std_450.Code as Glsl
import Foreign
%s

main :: IO ()
main = do
  MatrixASignedComponentsKHR `is` CooperativeMatrixOperandsBits (1 :: Word32)
  SaturatingAccumulationKHR `is` (CooperativeMatrixOperandsBits 0x10 :: CooperativeMatrixOperands)
  MatrixASignedComponentsKHR <> SaturatingAccumulationKHR `is` CooperativeMatrixOperandsBits 0x11
  (finiteBitSize NoneKHR, mempty) `is` (32, NoneKHR)
  show (OpEntryPoint, Code 65535, Dim2D, Glsl.Code 31) `is` "(OpEntryPoint,Code 65535,Dim2D,Sqrt)"
%s
"""


def test_spirv(tmp_path):
    package = shutil.copytree(ROOT / "generated/spirv/haskell", tmp_path / "spirv")
    assert "No errors or warnings" in cabal(package, "check")
    published = json.loads((ROOT / "tests/data/expected/spirv.json").read_text())
    expected = {name: facts["opcode"] for name, facts in published.items()}
    lines = [f"  mapM_ (\\(Code n) -> print n) [{', '.join(expected)}]"]

    core = spirv_grammars() / "spirv.core.grammar.json"
    imports = []
    for kind in json.loads(core.read_text(encoding="utf-8"))["operand_kinds"]:
        name, patterns = kind["kind"], []
        for entry in kind.get("enumerants", ()):
            for own in (entry["enumerant"], *entry.get("aliases", ())):
                own = own[0].upper() + own[1:] if own[0].isalpha() else name + own
                patterns.append(f"{name}.{own}{'_' * (own == name)}")
                expected[patterns[-1]] = int(str(entry["value"]), 0)
        if patterns:
            imports.append(f"import qualified Data.SpirV.Enum.{name} as {name}")
            constructor = f"{name}.{name}{'Bits' * (kind['category'] == 'BitEnum')}"
            lines.append(
                f"  mapM_ (\\({constructor} n) -> print n) [{', '.join(patterns)}]"
            )

    main = SPIRV % ("\n".join(imports), "\n".join(lines))
    printed = map(int, run_program(package, main, *sources(package)).split())
    assert dict(zip(expected, printed, strict=True)) == expected


def test_a_byte_encoding(tmp_path):
    package, skipped = generate(ROOT / "metadata/stack_machine.yaml", tmp_path)
    main = """\
import Foreign
import Data.StackMachine.Code
main :: IO ()
main = print (sizeOf (Code 0), Code 0, Code 255)
"""
    assert not skipped
    assert run_program(package, main, *sources(package)) == "(1,Halt,Code 255)\n"
