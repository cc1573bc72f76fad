"""Finds the clang options that change the ABI without changing the types that clang reports."""

import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, get_args

from bindsmith.model.targets import Classifier, Target

#: What an option changes: every call, calls that pass floats, calls that return records, or the
#: sign of bit-fields.
Effect = Literal["calls", "floats", "record results", "bit-fields"]

#: Groups of targets, identified by their `classifier`.
X86_32 = ("sysv32", "win32")
_X86_64 = ("sysv64", "win64")
_EVERYWHERE = get_args(Classifier)


def _but(*classifiers: str) -> tuple[str, ...]:
    return tuple(each for each in _EVERYWHERE if each not in classifiers)


#: Each entry has an option's pattern, what it changes, and the classifiers of the affected targets.
_EFFECTS: tuple[tuple[str, Effect, tuple[str, ...]], ...] = (
    (r"-mregparm=0*[1-9]\d*", "calls", X86_32),
    (r"-mabi=ms", "calls", ("sysv64",)),
    (r"-mabi=sysv", "calls", ("win64",)),
    (r"-(mabi|target-abi)=(?!lp64d$).*", "calls", ("lp64d",)),
    (r"-(mabi|target-abi)=(?!darwinpcs$).*", "calls", ("aapcs64_apple",)),
    (
        r"-(mabi|target-abi)=(?!(ms|sysv|aapcs|aapcs-linux|lp64|mvp)$).*",
        "calls",
        _but("lp64d", "aapcs64_apple"),
    ),
    (r"-fcall-saved-.*|-fptrauth-(?!intrinsics).*|-miamcu", "calls", _EVERYWHERE),
    (r"-f(experimental-relative-c\+\+-abi-vtables|c\+\+-abi=.*)", "calls", _EVERYWHERE),
    (r"-freg-struct-return", "record results", ("sysv32",)),
    (r"-fpcc-struct-return", "record results", _but("sysv32")),
    (r"-m(soft-float|float-abi=soft.*|general-regs-only)", "floats", _EVERYWHERE),
    (r"-mno-(x87|80387|fp-ret-in-387)", "floats", _EVERYWHERE),
    (r"-mno-sse2?|-target-feature=-sse2?", "floats", _X86_64),
    (r"-m(arch|cpu)=.*\+nofp(\+.*)?", "floats", _EVERYWHERE),
    # With no `d` or `g` in it, RISC-V has no registers for doubles.
    (r"-march=rv64[^dg_]*(_.*)?", "floats", ("lp64d",)),
    (r"-target-feature=(\+soft-float|-x87|-fp-armv8)", "floats", _EVERYWHERE),
    (r"-f(unsigned|no-signed)-bitfields", "bit-fields", _EVERYWHERE),
)
#: The options that are known to be safe. A `*` matches the rest of an option, and each entry also
#: matches its `no-` form.
_UNDERSTOOD = (
    # The reader sees the effects of these in clang's sizes, signs, layouts and conventions.
    """-fshort-enums -fshort-wchar -fsigned-char -funsigned-char -fsigned-bitfields
    -fpack-struct* -fchar8_t -fwchar -fdefault-calling-conv=* -fapple-pragma-pack
    -mms-bitfields -malign-double -mlong-double-* -mrtd -m32 -m64 -mlittle-endian""",
    # `_EFFECTS` lists the cases in which these change the ABI.
    """-mregparm=* -mabi=* -freg-struct-return -fpcc-struct-return -mhard-float -mx87
    -m80387 -mfloat-abi=hard -msoft-float -target-feature=* -target-cpu=*""",
    # These are about the language, the preprocessor and messages.
    """-fms-* -fdeclspec -fgnu* -fasm* -fblocks -fbuiltin* -ffreestanding -fhosted
    -fdollars-in-identifiers -fdigraphs -ftrigraphs -fexceptions -fcxx-exceptions -frtti*
    -fpermissive -foperator-names -faccess-control -fcoroutines -fenable-matrix -fopenmp*
    -fdelayed-template-parsing -fsized-deallocation -faligned-* -fthreadsafe-statics
    -fmodule* -fimplicit-module* -fparse-all-comments -fretain-comments-* -fcomment-*
    -fdiagnostics-* -fcolor-diagnostics -fansi-* -fcaret-* -fshow-* -fmessage-length=*
    -ferror-limit* -fmax-errors=* -fspell-checking* -fsyntax-only -fmacro-* -ffile-*
    -fbracket-depth* -fconstexpr-* -ftemplate-* -finput-charset=* -flax-vector-conversions*
    -fexec-charset=[Uu][Tt][Ff]-8 -fpch-* -ftime-*""",
    # These are about the code inside functions, and about linking.
    """-f[Pp][Ii][CcEe] -fplt -fcommon -fvisibility* -fsemantic-interposition -flto*
    -ffat-lto-objects -fuse-* -ffunction-sections -fdata-sections -fstack-* -fcf-protection*
    -fomit-frame-pointer -f*unwind-tables* -fstrict-* -fwrapv* -ftrap* -ffast-math
    -fmath-errno -ffinite-* -funsafe-math-* -frounding-math -fsigned-zeros -ffp-*
    -fexcess-precision=* -finline* -funroll-* -f*vectorize -ftree-* -falign-* -fdebug-*
    -fdelete-null-pointer-checks -foptimize-* -fmerge-* -fprofile-* -fcoverage-*
    -ftest-coverage -finstrument-* -fsanitize* -ftrivial-auto-var-init* -fzero-* -fident
    -fjump-tables -ftls-model=* -fstandalone-debug -frandom-seed=* -frecord-* -fintegrated-*
    -mtune=* -march=* -mcpu=* -mcmodel=* -mfpmath=* -mred-zone -momit-leaf-frame-pointer
    -mstackrealign -mbranch-protection=* -moutline* -mretpoline* -mthreads -municode
    -mwindows -mconsole -mtls-* -mstrict-align -munaligned-access -mprefer-vector-width=*
    -mmacos*-version-min=*""",
    # These choose instructions.
    """-mmmx -msse* -mssse3 -mavx* -mamx* -mfma* -mf16c -mbmi* -mpopcnt -mlzcnt -maes
    -mvaes -m*pclmul* -msha* -mgfni -madx -mcx16 -mmovbe -mrdrnd -mrdseed -mrtm -mxsave*
    -mfxsr -mcrc* -mcrypto -mprfchw -mclflushopt -mclwb -mfsgsbase -msahf -mshstk -mxop
    -marm -mrelax -msimd128 -mbulk-memory -matomics""",
)
#: This pattern is slow to compile, so it is compiled on first use.
_IS_UNDERSTOOD = "|".join(" ".join(_UNDERSTOOD).split()).replace("*", ".*")
#: These pass the next argument straight to clang's front end, past its driver.
_FORWARDS = re.compile(r"-X(clang|preprocessor|arch_\w+)")
#: In clang's front end, these options take their value as a separate argument.
_WITH_VALUE = re.compile(
    r"-(mregparm|mfloat-abi|mllvm|target-(abi|feature|cpu))|--config"
)


class Options:
    """The options that affect the ABI.

    `effects` maps each known effect to an option that causes it. `unknown` lists the options whose
    effect is not known.
    """

    def __init__(self, clang_args: Sequence[str], target: Target) -> None:
        self.effects: dict[Effect, str] = {}
        self.unknown: list[str] = []
        for option, is_forwarded in _flattened(clang_args, Path(), frozenset()):
            effects = [
                effect
                for pattern, effect, where in _EFFECTS
                if target.classifier in where and re.fullmatch(pattern, option)
            ]
            self.effects |= dict.fromkeys(effects, option)
            may_matter = option.startswith(("-f", "-m", "@", "--config=")) or (
                is_forwarded and re.match(r"-[^DUIWMi]", option)
            )
            positive = re.sub(r"^(-[fm])no-", r"\1", option)
            if (
                may_matter
                and not effects
                and not re.fullmatch(_IS_UNDERSTOOD, positive)
            ):
                self.unknown.append(option)


def _flattened(
    arguments: Sequence[str], folder: Path, entered: frozenset[Path]
) -> Iterator[tuple[str, bool]]:
    """Yield each option and whether it bypasses clang's driver. Option files are expanded."""
    for option, is_forwarded in _joined(arguments):
        name = re.fullmatch(r"(?:@|--config=)(.+)", option)
        path = name and (folder / name[1].replace("<CFGDIR>", ".")).resolve()
        if not path or path in entered or not path.is_file():
            yield option, is_forwarded
            continue
        text = path.read_text("utf-8-sig", errors="replace").replace("\\\n", "")
        try:
            words = shlex.split(re.sub(r"(?m)^\s*#.*", "", text))
        except ValueError:
            yield option, is_forwarded
        else:
            yield from _flattened(words, path.parent, entered | {path})


def _joined(arguments: Sequence[str]) -> list[tuple[str, bool]]:
    """Strip `-Xclang` and the like, and join each `_WITH_VALUE` option as `-name=value`."""
    options: list[tuple[str, bool]] = []
    for before, argument in zip(("", *arguments), arguments, strict=False):
        words, is_forwarded = [argument], bool(_FORWARDS.fullmatch(before))
        if argument.startswith(("-Wp,", "-Xclang=")):
            words = argument.removeprefix("-Wp,").removeprefix("-Xclang=").split(",")
            is_forwarded = True
        for word in () if _FORWARDS.fullmatch(argument) else words:
            if options and _WITH_VALUE.fullmatch(options[-1][0]):
                word = f"{options.pop()[0]}={word}"
            options.append((word, is_forwarded))
    return options
