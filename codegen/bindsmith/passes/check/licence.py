"""Turning a licence into an SPDX expression that every package manager accepts."""

import re

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log

_WORD = re.compile(r"(?P<exception>WITH\s+)?[A-Z0-9.-]+\+?", re.IGNORECASE | re.ASCII)
_OPERATORS = ("AND", "OR")


def check_licence(api: Api, log: Log) -> str:
    """The API's licence in SPDX's spelling.

    pip refuses a name that is not on SPDX's list, so such a name becomes a `LicenseRef-`.
    """
    if not api.license:
        return ""
    # Most runs have no licence, and the list takes milliseconds to load.
    from packaging.licenses import InvalidLicenseExpression
    from packaging.licenses import canonicalize_license_expression as canonical

    own: list[str] = []

    def listed(word: re.Match[str]) -> str:
        if word["exception"] or word[0].upper() in _OPERATORS:
            return word[0]
        try:
            return canonical(word[0])
        except InvalidLicenseExpression:
            own.append(word[0])
            return f"LicenseRef-{word[0]}"

    place = api.at("license")
    try:
        expression = canonical(_WORD.sub(listed, api.license))
    except InvalidLicenseExpression:
        message = f"{api.license!r:.80} is not an SPDX licence expression"
        log.error(place, message.replace("'", "`"), "write it as in MIT OR Apache-2.0")
        return ""
    for name in dict.fromkeys(own):
        message = f"SPDX has no licence `{name}`, so packages say `LicenseRef-{name}`"
        log.warn(place, message, "write that, or SPDX's name, such as BSD-3-Clause")
    return expression
