"""The command line. Each command imports its work only when it runs."""

import click

from bindsmith.cli.completion import print_script
from bindsmith.cli.diff import diff
from bindsmith.cli.generate import generate, import_
from bindsmith.cli.inspect import schema, show
from bindsmith.cli.suggest import suggest
from bindsmith.cli.verify import verify


@click.group(
    commands=[generate, import_, suggest, verify, diff, show, schema, print_script],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="bindsmith", prog_name="bindsmith")
def main() -> None:
    """Describe a native API once, and generate bindings for several languages.

    Exit status: 0 fine, 1 a finding such as stale output, 2 bad input or usage.
    """
