"""A small library in four files, its generated package, and the wheels built from it.

`demo` calls `core` through `middle`, which the description does not mention. Each call of
`demo_add` counts in `core`, so a process that has two copies of it gives a wrong count.
"""

import shutil
import sys
from textwrap import dedent

import bindsmith
from tests.toolchains import gcc, run
from tests.toolchains.wheels import wheel_tools

HEADER = """
int demo_add(int a, int b), demo_version(void), demo_absent(void), core_count(void);
static inline int demo_twice(int a) { return demo_add(a, a); }
static inline int demo_inline_version(void) { return demo_version(); }
static inline int demo_inline_count(void) { return core_count(); }
static inline int demo_square(int a) { return a * a; }
#ifdef __linux__
static __attribute__((noinline)) int demo_helper(void) { return demo_absent() + 1; }
static inline int demo_broken(void) { return demo_helper() + 1; }
#else
static inline int demo_broken(void) { return 0; }
#endif
"""
DESCRIPTION = """
format: 1
api: demo
version: "1.2"
library: demo
headers: demo.h
functions:
  demo_add: {params: [a: i32, b: i32], returns: i32}
  demo_version: {returns: i32}
  core_count: {returns: i32, library: core}
  demo_twice: {params: [a: i32], returns: i32, inline: true}
  demo_square: {params: [a: i32], returns: i32, inline: true}
  demo_inline_version: {returns: i32, inline: true}
  demo_inline_count: {returns: i32, inline: true}
  demo_broken: {returns: i32, inline: true}
"""
SOURCES = {
    "core": "static int n; void core_tick(void) { n++; } int core_count(void) { return n; }",
    "middle": "void core_tick(void); void middle_tick(void) { core_tick(); }",
    "demo": """void middle_tick(void);
        int demo_add(int a, int b) { middle_tick(); return a + b; }
        int demo_version(void) { return VERSION; }""",
}


def build_libraries(folder, version=10, compiler=None, pattern="lib{}.so.{}"):
    """Gives the variables that name them. The major version is `version // 10`."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for name, text in SOURCES.items():
        path = folder / pattern.format(name, version // 10 if name == "demo" else 1)
        (source := folder / f"{name}.c").write_text(text)
        options = ["-shared", "-fPIC", f"-DVERSION={version}", source, *paths[-1:]]
        if ".so" in pattern:
            options += [f"-Wl,-soname,{path.name}", "-Wl,-rpath,$ORIGIN"]
        elif ".dylib" in pattern:
            options.append(f"-Wl,-install_name,@rpath/{path.name}")
        run([*(compiler or [gcc()]), *options, "-o", path])
        paths.append(path)
    return {"DEMO_LIBRARY": paths[2], "DEMO_LIBRARY_CORE": paths[0]}


def generate(folder, description=DESCRIPTION, name="demo", **options):
    """Gives the project's folder, with the header beside the shim."""
    folder.mkdir(parents=True, exist_ok=True)
    (source := folder / "demo.yaml").write_text(description)
    bindsmith.generate(source, lang="python", out=folder, name=name, **options)
    if (shim := folder / "python" / name / "_shim").exists():
        (shim / "demo.h").write_text(HEADER)
    return folder / "python"


def build(project, env=None, check=True, kind="--wheel"):
    """Runs the build, whose products are then in the project's `dist`."""
    shutil.rmtree(project / "dist", ignore_errors=True)
    command = [tool("python"), "-m", "build", "--no-isolation", kind]
    # Asking for the requirements would start setuptools a second time.
    command.append("--skip-dependency-check")
    env = {"PATH": f"{wheel_tools()}:/usr/bin:/bin", **(env or {})}
    return run(command, cwd=project, env=env, check=check)


def build_wheel(project, env=None):
    build(project, env)
    (wheel,) = (project / "dist").glob("*.whl")
    return wheel


def tool(name):
    return wheel_tools() / name


def repair(wheel):
    folder = wheel.parent / "repaired"
    command = [tool("auditwheel"), "repair", "--wheel-dir", folder, wheel]
    run(command, env={"PATH": wheel_tools()})
    (repaired,) = folder.glob("*.whl")
    return repaired


def unpack(wheel, folder):
    shutil.unpack_archive(wheel, folder, "zip")
    return folder


def says(program, *folders, python=sys.executable, **env):
    """What a program prints where there is no compiler. `attempt` prints an error's text."""
    prelude = """
        def attempt(function, *arguments, **named):
            try:
                print(function(*arguments, **named))
            except (OSError, ValueError) as error:
                print(f"{type(error).__name__}: {error}")
    """
    env = {"PATH": "", "PYTHONPATH": ":".join(map(str, folders)), **env}
    command = [
        python,
        "-B",
        "-Werror::RuntimeWarning",
        "-c",
        dedent(prelude) + dedent(program),
    ]
    return run(command, env=env, cwd="/").stdout.splitlines()
