"""A C compiler for x86-64 MSVC that needs no Windows SDK: msvc_cc.py CLANG MINGW_GCC ARGUMENTS.

clang compiles by Microsoft's rules. MinGW links, with its own C runtime.
"""

import os
import subprocess
import sys

if __name__ == "__main__":
    clang, mingw, *arguments = sys.argv[1:]
    compiler = [clang, "--target=x86_64-pc-windows-msvc", "-mno-stack-arg-probe"]
    if {"-c", "-fsyntax-only", "--version"} & {*arguments}:
        # Code for Windows is always position-independent, and clang refuses the option.
        os.execv(clang, [*compiler, *arguments])
    inputs = [word for word in arguments if not word.startswith("-f")]
    # Rust's objects name these two parts of Microsoft's runtime.
    stand_ins = "-Wl,--gc-sections,--defsym=__chkstk=___chkstk_ms,--defsym=_fltused=0"
    sys.exit(subprocess.call([mingw, stand_ins, *inputs]))
