"""Choosing the jobs of a run."""

from typing import Any

from bindsmith.commands.job import Job, StrPath
from bindsmith.model.diagnostics import failure


def jobs_for(options: dict[str, Any], config: StrPath | None) -> list[Job]:
    """The jobs to run: one for the given input, or else those in the jobs file."""
    if "input" not in options:
        # Only a jobs file needs the reader of the native format, which is slow to import.
        from bindsmith.commands.jobs_file import configured_jobs

        return configured_jobs(options, config)
    if config is not None:
        raise failure("an input and a jobs file were both given", "give one of them")
    return [Job(**options)]
