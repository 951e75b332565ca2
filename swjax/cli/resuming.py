"""Commands whose work stays in a folder when they are stopped."""

import contextlib
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

import typer

from swjax.analysis.calibration.journal import is_unfinished
from swjax.cli.terminal import printable
from swjax.ensemble.study.manifest import holds_a_study


def is_a_study(out: Path) -> bool:
    """Whether --out names a study's folder rather than a file."""
    return not out.suffix or out.is_dir()


@contextlib.contextmanager
def resumable(folder: Path) -> Iterator[None]:
    """After Ctrl-C, or a fault of the disk or the network, say how to go on."""
    try:
        yield
    except (KeyboardInterrupt, OSError) as error:
        if isinstance(error, BrokenPipeError) or not (
            holds_a_study(folder) or is_unfinished(folder)
        ):
            raise
        cause, command = str(error) or "Interrupted", f"swjax resume {shlex.quote(str(folder))}"
        message = f"swjax: {cause}. What was saved is kept; go on with: {command}"
        print(printable(message), file=sys.stderr)
        raise typer.Exit(1) from None
