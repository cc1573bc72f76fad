"""Inputs as a git revision had them."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from bindsmith.commands.clang_paths import with_paths_moved
from bindsmith.model.diagnostics import failure


class Input(Struct, frozen=True):
    """A file or a folder. For a revision, it lies in a `copy` of the repository's tree."""

    path: Path
    revision: str = ""
    root: Path = Path()
    copy: Path = Path()

    def shown(self, text: str) -> str:
        """A text in which paths into the copy read `REVISION:PATH` again."""
        if not self.revision:
            return text
        text = text.replace(f"{self.copy}{os.sep}", f"{self.revision}:")
        return text.replace(str(self.copy), f"{self.revision}:.")

    def in_repository(self, file: str) -> str:
        return file and os.path.normpath(file).removeprefix(f"{self.copy}{os.sep}")

    def clang_args(self, args: Sequence[str]) -> tuple[str, ...]:
        """Include paths lead into the revision, where it has them."""
        return with_paths_moved(args, self._moved) if self.revision else tuple(args)

    def _moved(self, given: str) -> str:
        path = Path(given).resolve()
        if path.is_relative_to(self.root):
            moved = self.copy / path.relative_to(self.root)
            # A submodule comes out as an empty folder.
            if moved.is_file() or (moved.is_dir() and any(moved.iterdir())):
                return str(moved)
        return given


@contextmanager
def opened(given: str | os.PathLike[str]) -> Iterator[Input]:
    """`REVISION:PATH` is read as git reads it, unless a file has that very name."""
    revision, _, name = os.fspath(given).partition(":")
    if not (revision and name) or os.path.lexists(given) or Path(given).drive:
        yield Input(Path(given))
        return
    spec = os.fspath(given)
    hint = "give a file, or run inside the repository that has the revision"
    root = Path(_git(spec, hint, "rev-parse", "--show-toplevel"))
    hint = f"git knows no revision `{revision}`; a shallow clone may have to fetch it"
    verify = ("rev-parse", "--verify", "--quiet", "--end-of-options")
    tree = _git(spec, hint, *verify, f"{revision}^{{tree}}")
    with TemporaryDirectory(prefix="bindsmith-") as folder:
        copy = Path(folder, "tree").resolve()
        copy.mkdir()
        # With an index of its own, the user's files and index are never touched.
        env = {"GIT_INDEX_FILE": str(Path(folder, "index")), "GIT_LFS_SKIP_SMUDGE": "1"}
        plain = ("-C", str(root), "-c", "core.sparseCheckout=false")
        _git(spec, "", *plain, "read-tree", tree, env=env)
        _git(spec, "", *plain, "checkout-index", "--all", f"--prefix={copy}/", env=env)
        here = copy / Path.cwd().resolve().relative_to(root.resolve())
        starts = [here] if name.split("/")[0] in (".", "..") else [copy, here]
        for path in (Path(os.path.normpath(start / name)) for start in starts):
            if path.is_relative_to(copy) and path.exists():
                yield Input(path, revision, root.resolve(), copy)
                return
    hint = "the path starts at the root of the repository, or with ./ here"
    raise failure(f"`{revision}` has no such file or folder", hint, spec)


def _git(spec: str, hint: str, *args: str, env: dict[str, str] | None = None) -> str:
    """With a `hint`, a failure means that `spec` names nothing."""
    try:
        done = subprocess.run(
            ["git", *args],
            env=os.environ | (env or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError as error:
        message = f"there is no such file, and git cannot be run: {error.strerror}"
        raise failure(message, "install git to read revisions", spec) from None
    if done.returncode:
        said = os.fsdecode(done.stderr).strip().partition("\n")[0]
        message = "there is no such file or revision" if hint else "cannot be copied"
        raise failure(message + (f" ({said})" if said else ""), hint, spec)
    return os.fsdecode(done.stdout).removesuffix("\n")
