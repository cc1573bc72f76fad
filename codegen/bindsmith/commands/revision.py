"""Reading an input from a git revision, given as `REVISION:PATH`."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.commands.clang_paths import with_paths_moved
from bindsmith.model.diagnostics import BindsmithError, failure

_IN_INDEX = re.compile(r":(?:([0-3]):)?(.+)", re.DOTALL)


class Input(Struct, frozen=True):
    """A file or a folder to read.

    For a revision, `path` lies in `copy`, a temporary checkout of the repository at `root`.
    """

    path: Path
    revision: str = ""
    root: Path = Path()
    copy: Path = Path()

    def shown(self, text: str) -> str:
        """Rewrite the temporary checkout's paths in a message as `REVISION:PATH`."""
        if not self.revision:
            return text
        text = text.replace(f"{self.copy}{os.sep}", f"{self.revision}:")
        return text.replace(str(self.copy), f"{self.revision}:.")

    def in_repository(self, file: str) -> str:
        """A file's path as git spells it."""
        path = file and os.path.normpath(file).removeprefix(f"{self.copy}{os.sep}")
        return path.replace(os.sep, "/")

    def clang_args(self, args: Sequence[str]) -> tuple[str, ...]:
        """Point clang's include paths into the revision, where it has those folders."""
        return with_paths_moved(args, self._moved) if self.revision else tuple(args)

    def counterpart(self, path: Path) -> Path | None:
        """The path that a file of the working tree has in the revision.

        None if it is outside the repository.
        """
        path = path.resolve()
        if self.revision and path.is_relative_to(self.root):
            return self.copy / path.relative_to(self.root)
        return None

    def why_untracked(self) -> str:
        """Why git can never track this missing path, or "" if it could."""
        path = self.root / self.path.relative_to(self.copy)
        folders = (folder for folder in path.parents if self.root in folder.parents)
        if any(os.path.lexists(folder / ".git") for folder in folders):
            return "it lies in a submodule: run `diff` in there"
        try:
            _git(
                self.revision, "", "-C", str(self.root), "check-ignore", "--", str(path)
            )
        except BindsmithError:
            return ""
        return "git ignores it: compare the file that it is made from, or commit it"

    def renamed_in(self, later: "Input") -> "Input | None":
        """The earlier name of this missing path, if git detects a rename between here and `later`."""
        if self.revision.startswith(":"):
            return None
        command = (
            ["diff-index", "--cached"]
            if later.revision[:1] in ":"
            else ["diff-tree", "-r"]
        )
        command += "--find-renames", "--diff-filter=R", "--name-status", "-z"
        trees = [
            name for name in (self.revision, later.revision) if name[:1] not in ":"
        ]
        listing = _git(
            self.revision,
            "",
            "-C",
            str(self.root),
            *command,
            "--end-of-options",
            *trees,
            "--",
        )
        words = listing.split("\0")
        for old, new in zip(words[1::3], words[2::3], strict=True):
            if self.copy / new == self.path:
                return replace(self, path=self.copy / old)
        return None

    def _moved(self, given: str) -> str:
        moved = self.counterpart(Path(given))
        # A submodule comes out as an empty folder.
        if moved and (moved.is_file() or (moved.is_dir() and any(moved.iterdir()))):
            return str(moved)
        return given


@contextmanager
def opened(given: str | os.PathLike[str]) -> Iterator[Input]:
    """Open a path or `REVISION:PATH`. A file whose real name has that form wins.

    If the revision lacks the file, the result's `path` does not exist.
    """
    spec = os.fspath(given)
    revision, name = _split(spec)
    if not name or os.path.lexists(given) or Path(given).drive:
        yield Input(Path(given))
        return
    hint = "give a file, or run inside the repository that has the revision"
    root = Path(_git(spec, hint, "rev-parse", "--show-toplevel")).resolve()
    with TemporaryDirectory(prefix="bindsmith-") as folder:
        copy = Path(folder, "tree").resolve()
        _check_out(spec, revision, root, copy)
        here = copy / Path.cwd().resolve().relative_to(root)
        first = name.replace(os.sep, "/").partition("/")[0]
        starts = [here] if first in (".", "..") else [copy, here]
        paths = [Path(os.path.normpath(start / name)) for start in starts]
        sources = [
            Input(p, revision, root, copy) for p in paths if p.is_relative_to(copy)
        ]
        if not sources:
            raise no_such_path(revision, spec)
        yield max(sources, key=_presence)


def before_last_change(path: Path, stack: ExitStack) -> Input | None:
    """The repository just before the last commit that changed a file, if git has that."""
    spec = str(path := path.resolve())
    try:
        last = _git(
            spec, "", "--literal-pathspecs", "rev-list", "-1", "HEAD", "--", spec
        )
        return stack.enter_context(opened(f"{last}^:.")) if last else None
    except BindsmithError:
        return None


def no_such_path(revision: str, spec: str) -> BindsmithError:
    hint = "the path starts at the root of the repository, or with ./ here"
    holder = "the index" if revision.startswith(":") else f"`{revision}`"
    return failure(f"{holder} has no such file or folder", hint, spec)


def _presence(source: Input) -> tuple[bool, bool]:
    """Whether the revision has the path, and whether the working tree has it."""
    in_working_tree = source.root / source.path.relative_to(source.copy)
    return source.path.exists(), not source.path.exists() and in_working_tree.exists()


def _split(spec: str) -> tuple[str, str]:
    """Split `REVISION:PATH`. The index is revision `:0`, and the stages of a merge are `:N`."""
    if in_index := _IN_INDEX.fullmatch(spec):
        return f":{in_index[1] or 0}", in_index[2]
    depth = 0
    for position, character in enumerate(spec):
        # A colon between braces belongs to a date or a message: `HEAD@{10:30}`.
        depth = max(0, depth + (character == "{") - (character == "}"))
        if character == ":" and not depth:
            return spec[:position], spec[position + 1 :]
    return "", ""


def _check_out(spec: str, revision: str, root: Path, copy: Path) -> None:
    """Check the revision out into `copy`.

    A private index keeps the user's files and index untouched.
    """
    copy.mkdir()
    env = {"GIT_INDEX_FILE": str(copy.with_name("index")), "GIT_LFS_SKIP_SMUDGE": "1"}
    plain = ("-C", str(root), "-c", "core.sparseCheckout=false")
    if revision.startswith(":"):
        entries = _staged(spec, root, stage=revision[1:])
        _git(
            spec,
            "",
            *plain,
            "update-index",
            "-z",
            "--index-info",
            env=env,
            feed=entries,
        )
    else:
        hint = (
            f"git knows no revision `{revision}`; a shallow clone may have to fetch it"
        )
        verify = ("rev-parse", "--verify", "--quiet", "--end-of-options")
        tree = _git(spec, hint, *verify, f"{revision}^{{tree}}")
        _git(spec, "", *plain, "read-tree", tree, env=env)
    prefix = f"--prefix={copy.as_posix()}/"
    _git(spec, "", *plain, "checkout-index", "--all", prefix, env=env)


def _staged(spec: str, root: Path, stage: str) -> str:
    """The index's entries that are merged or in this stage, as `update-index` reads them."""
    listing = _git(spec, "", "-C", str(root), "ls-files", "--stage", "-z")
    if stage == "0" and re.search(r"(?:^|\0)\d+ \w+ [123]\t", listing):
        hint = "resolve the merge first, or name one of its sides: `:2:PATH`"
        raise failure("the index has conflicts", hint, spec)
    entries = re.findall(rf"(?:^|\0)(\d+ \w+) [0{stage}]\t([^\0]+)", listing)
    return "".join(f"{blob}\t{path}\0" for blob, path in entries)


def _git(
    spec: str, hint: str, *args: str, env: dict[str, str] | None = None, feed: str = ""
) -> str:
    """Run git and return its output. With a `hint`, a failure is reported as an unknown `spec`."""
    try:
        done = subprocess.run(
            ["git", *args],
            env=os.environ | (env or {}),
            input=os.fsencode(feed),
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
