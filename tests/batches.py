"""Building a back end's batches in unusual ways. Each gives the files and the skips."""

from unittest.mock import patch

from bindsmith import backends
from bindsmith.backends.package import Package
from bindsmith.backends.render import Renderer
from bindsmith.commands import rendering
from bindsmith.commands.job import Job
from bindsmith.passes.resolve import Resolved


def in_order(api, language):
    rendered, skipped = rendering.render_languages(Resolved(api), Job(lang=(language,)))
    return rendered[language], skipped


def in_reverse(api, language):
    draft = backends.draft(language, Package(Resolved(api)))
    return _finished(draft, [batch.build() for batch in draft.batches[::-1]][::-1])


def each_alone(api, language):
    def fresh():
        return backends.draft(language, Package(Resolved(api)))

    draft = fresh()
    built = [fresh().batches[number].build() for number in range(len(draft.batches))]
    return _finished(draft, built)


def in_forked_workers(api, language):
    with patch.multiple(rendering, LARGE=0, core_count=lambda: 3):
        return in_order(api, language)


WAYS = in_reverse, each_alone, in_forked_workers


def _finished(draft, built):
    rest, renderer = draft.finish([summary for _, summary in built]), Renderer()
    files = [file for some, _ in built for file in some] + rest.files
    return {file.path: renderer.render(file).encode() for file in files}, rest.skipped
