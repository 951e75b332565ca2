"""The `swjax` command: thin commands over the API."""

import sys

import typer

from swjax.cli import experiments, fitting, running, scenarios, viewing
from swjax.cli.terminal import printable
from swjax.ensemble.shelf import shelving
from swjax.scenario.errors import InputError

app = typer.Typer(
    help="Simulate a battle thousands of times.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    running.run,
    running.resume,
    viewing.replay,
    viewing.report,
    fitting.gradient,
    fitting.calibrate,
    experiments.sweep,
    experiments.compare,
    experiments.balance,
    scenarios.scenarios,
    scenarios.check,
    scenarios.schema,
):
    app.command()(command)
app.command("import")(scenarios.import_)


def main() -> None:
    """Exit with 0, with 2 for bad input, or with 1."""
    try:
        with shelving():
            app(prog_name="swjax")
    except InputError as error:
        print(f"swjax: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:  # such as a full disk
        print(f"swjax: {printable(str(error))}", file=sys.stderr)
        sys.exit(1)
