"""The CPU extensions that a function may need, and how to detect each."""

import re

from msgspec import Struct


class Extension(Struct, frozen=True, kw_only=True):
    #: Its name in /proc/cpuinfo.
    flag: str = ""
    #: CPUID's leaf, subleaf, register (0 is EAX) and bit. Then come the bits of XCR0
    #: that say that the operating system saves the extension's registers.
    x86: tuple[int, int, int, int, int] | None = None
    #: Its bit in AT_HWCAP, or 64 plus its bit in AT_HWCAP2. Then comes its number for
    #: Windows' IsProcessorFeaturePresent.
    arm: tuple[int, int] | None = None


_EXTENDED_LEAF = 0x8000_0001
#: For each CPUID register, entries of the form `LLVM's name:bit[:Linux's name]`.
_X86 = {
    (1, 0, 3): "x87:0:fpu cx8:8 cmov:15 mmx:23 fxsr:24 sse:25 sse2:26",
    (1, 0, 2): """sse3:0:pni pclmul:1:pclmulqdq ssse3:9 fma:12 cx16:13 sse4.1:19:sse4_1
        sse4.2:20:sse4_2 crc32:20:sse4_2 movbe:22 popcnt:23 aes:25 xsave:26 avx:28
        f16c:29 rdrnd:30:rdrand""",
    (7, 0, 1): """fsgsbase:0 bmi:3:bmi1 hle:4 avx2:5 bmi2:8 invpcid:10 rtm:11 avx512f:16
        evex512:16:avx512f avx512dq:17 rdseed:18 adx:19 avx512ifma:21 clflushopt:23
        clwb:24 avx512pf:26 avx512er:27 avx512cd:28 sha:29:sha_ni avx512bw:30
        avx512vl:31""",
    (7, 0, 2): """avx512vbmi:1 pku:3 waitpkg:5 avx512vbmi2:6:avx512_vbmi2 gfni:8 vaes:9
        vpclmulqdq:10 avx512vnni:11:avx512_vnni avx512bitalg:12:avx512_bitalg
        avx512vpopcntdq:14:avx512_vpopcntdq rdpid:22 cldemote:25 movdiri:27
        movdir64b:28""",
    (7, 0, 3): """avx5124vnniw:2:avx512_4vnniw avx5124fmaps:3:avx512_4fmaps
        avx512vp2intersect:8:avx512_vp2intersect serialize:14 tsxldtrk:16
        amx-bf16:22:amx_bf16 avx512fp16:23:avx512_fp16 amx-tile:24:amx_tile
        amx-int8:25:amx_int8""",
    (7, 1, 0): "avxvnni:4:avx_vnni avx512bf16:5:avx512_bf16",
    (13, 1, 0): "xsaveopt:0 xsavec:1 xsaves:3",
    (
        _EXTENDED_LEAF,
        0,
        2,
    ): """sahf:0:lahf_lm lzcnt:5:abm sse4a:6 prfchw:8:3dnowprefetch xop:11
        lwp:15 fma4:16 tbm:21 mwaitx:29""",
    (_EXTENDED_LEAF, 0, 3): "64bit:29:lm 3dnowa:30:3dnowext 3dnow:31",
    (_EXTENDED_LEAF + 7, 0, 1): "clzero:0 rdpru:4 wbnoinvd:9",
}
_ARM = """fp-armv8:0:fp:19 neon:1:asimd:19 aes:3:aes:30 sha2:6:sha2:30 crc:7:crc32:31
    lse:8:atomics:34 fullfp16:10:asimdhp:67 dotprod:20:asimddp:43 sve:22:sve:46
    sve2:65:sve2:47 i8mm:77:i8mm:66 bf16:78:bf16:68"""
_OTHER_NAMES = {
    "avx512": "avx512f",
    "fma3": "fma",
    "amx": "amxtile",
    "fp16": "fullfp16",
}
#: A HAT file may list every extension of the machine that built it. Numeric kernels
#: never use these, so they are not tested for.
_UNUSED = "enqcmd hreset kl pconfig prefetchwt1 ptwrite sgx shstk uintr widekl"


def _key(name: str) -> str:
    return re.sub(r"[-+_. ]", "", name.lower())


def _saved_state(name: str) -> int:
    if name.startswith("amx"):
        return 0x60000
    if "512" in name:
        return 0xE6
    return 0x6 if name.startswith(("avx", "fma", "f16c", "v", "xop")) else 0


def _known() -> dict[str, Extension]:
    known = {}
    for register, entries in _X86.items():
        for name, bit, *flag in (entry.split(":") for entry in entries.split()):
            x86 = (*register, int(bit), _saved_state(name))
            known[_key(name)] = Extension(flag=flag[0] if flag else name, x86=x86)
    for name, bit, own, feature in (entry.split(":") for entry in _ARM.split()):
        twin = known.get(_key(name), Extension())
        arm = int(bit), int(feature)
        known[_key(name)] = Extension(flag=own, x86=twin.x86, arm=arm)
    by_flag = {_key(each.flag): each for each in known.values()}
    return by_flag | known | {other: known[n] for other, n in _OTHER_NAMES.items()}


KNOWN = _known()


def extension_called(name: str) -> Extension | None:
    """Look up an extension.

    Return None if it needs no test, and an empty `Extension` if it is unknown.
    """
    return None if _key(name) in _UNUSED.split() else KNOWN.get(_key(name), Extension())
