"""Binds a small C library and calls it, on any system: python .ci/smoke.py LANGUAGE...

It needs an installed Bindsmith, gcc (on macOS, Apple's alias of clang) and, for Rust, cargo.
"""

import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

FILES = {
    "tally.h": """
#include <stddef.h>
typedef struct Range { char tag; long low, high; } Range;
Range tally_range(const int *values, size_t count);
""",
    "tally.c": """
#include "tally.h"
Range tally_range(const int *values, size_t count) {
    Range range = {'r', values[0], values[0]};
    while (count--) {
        if (values[count] < range.low) range.low = values[count];
        if (values[count] > range.high) range.high = values[count];
    }
    return range;
}
""",
    "overlay.yaml": """
format: 1
library: tally
edit:
  tally_range: {safe: true}
  tally_range.values: {length: count}
""",
    "main.c": """
#include <stdio.h>
#include <tally.h>
int main(void) {
    Range range = tally_range((int[]){3, -1, 8}, 3);
    printf("%ld %ld", range.low, range.high);
}
""",
    "main.py": """
import tally
found = tally.tally_range([3, -1, 8])
print(found.low, found.high)
""",
    "main.rs": """
fn main() {
    let range = tally::tally_range(&[3, -1, 8]);
    print!("{} {}", range.low, range.high);
}
""",
    "Cargo.toml": """
package = { name = "app", version = "0.0.0", edition = "2021" }
bin = [{ name = "app", path = "main.rs" }]
dependencies.tally = { path = "out/rust", features = ["dynamic"] }
""",
}
LIBRARY = {"win32": "tally.dll", "darwin": "libtally.dylib"}.get(
    sys.platform, "libtally.so"
)


def run(*command, **variables):
    print(*command, flush=True)
    # Under Wine, which the tests run this in, its own processes would keep a pipe open.
    with TemporaryFile("w+") as output:
        subprocess.run(command, check=True, stdout=output, env=os.environ | variables)
        output.seek(0)
        return output.read().strip()


def from_c():
    run("gcc", "-std=c11", "-Iout/c/include", "main.c", "tally.c", "-o", "main.exe")
    return run(os.path.abspath("main.exe"))


def from_python():
    found = {"PYTHONPATH": "out/python", "TALLY_LIBRARY": os.path.abspath(LIBRARY)}
    return run(sys.executable, "main.py", **found)


def from_rust():
    # Windows and macOS look for a library in the current folder by themselves.
    return run("cargo", "run", "--quiet", LD_LIBRARY_PATH=os.getcwd())


def check(languages):
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    run("gcc", "-shared", "-fPIC", "tally.c", "-o", LIBRARY)
    options = ["--overlay", "overlay.yaml", "--out", "out", "--strict"]
    run(sys.executable, "-m", "bindsmith", "generate", "tally.h", *options)
    callers = {"c": from_c, "python": from_python, "rust": from_rust}
    for language in languages:
        if (printed := callers[language]()) != "-1 8":
            sys.exit(f"the program in {language} printed {printed!r}, and not '-1 8'")
        print(f"{language}: ok")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    with TemporaryDirectory() as folder, chdir(folder):
        check(sys.argv[1:])
