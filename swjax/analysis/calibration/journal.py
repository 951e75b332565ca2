"""What an unfinished calibration keeps: its plan, and the outcomes of the runs that have ended.

A calibration is deterministic, so it resumes by starting again and looking runs up here. They are
filed by their seeds and values, and so can never answer for other runs.
"""

import contextlib
import hashlib
import io
import json
import uuid
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swjax.analysis.nudging import Floats
from swjax.ensemble.batch import Positions
from swjax.ensemble.lanes import joined
from swjax.ensemble.study.folder import sole_writer, write_whole
from swjax.ensemble.study.spool import spooled
from swjax.scenario.errors import InputError

FORMAT_VERSION = 1
_UNFINISHED, _PLAN = "_swjax_unfinished", "plan.json"


class Journal:
    """Without a folder it keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._folder, self._calls = folder, 0

    def outcomes(
        self,
        inputs: Sequence[NDArray[Any]],
        simulate: Callable[[Positions, Callable[..., None]], None],
    ) -> Floats:
        """[run, outcome], for inputs by run. `simulate` hands on those that are not yet known."""
        self._calls += 1
        digest = hashlib.sha256(b"".join(each.tobytes() for each in inputs)).hexdigest()
        name = f"{self._calls:05}-{digest[:16]}"
        known = list(self._kept(name))

        def save(positions: Positions, values: Floats) -> None:
            known.append((positions, values))
            if self._folder:
                np.savez(content := io.BytesIO(), positions=positions, values=values)
                write_whole(self._folder / f"{name}-{uuid.uuid4().hex}.npz", content.getvalue())

        lacking = np.setdiff1d(np.arange(len(inputs[0])), joined(known)[0] if known else [])
        if len(lacking):
            with spooled(save) as keep:
                simulate(lacking, keep)
        positions, values = joined(known)
        return values[np.unique(positions, return_index=True)[1]].astype(float)

    def _kept(self, name: str) -> Iterator[tuple[Positions, Floats]]:
        for path in self._folder.glob(f"{name}-*.npz") if self._folder else ():
            # The runs of a damaged file are fought again.
            with contextlib.suppress(zipfile.BadZipFile):
                stored = np.lib.npyio.NpzFile(io.BytesIO(path.read_bytes()))
                yield stored["positions"], stored["values"]


def is_unfinished(folder: Path) -> bool:
    """Whether a folder holds a calibration that can be resumed."""
    return (folder / _UNFINISHED / _PLAN).is_file()


@contextlib.contextmanager
def begun(folder: Path, plan: dict[str, Any], *, overwrite: bool) -> Iterator[Journal]:
    """A new journal, which is removed if the block ends well."""
    with sole_writer(folder):
        if is_unfinished(folder) and not overwrite:
            raise InputError(
                f"{folder}: holds an unfinished calibration; finish it with swjax resume,"
                " choose another folder, or ask to overwrite it"
            )
        _remove(folder)
        (folder / _UNFINISHED).mkdir(exist_ok=True)
        text = json.dumps({"format_version": FORMAT_VERSION} | plan, indent=1)
        write_whole(folder / _UNFINISHED / _PLAN, text.encode())
        yield Journal(folder / _UNFINISHED)
        _remove(folder)


@contextlib.contextmanager
def reopened(folder: Path) -> Iterator[tuple[dict[str, Any], Journal]]:
    """The same, with its plan, for one that was begun before."""
    with sole_writer(folder):
        path = folder / _UNFINISHED / _PLAN
        try:
            plan = json.loads(path.read_bytes())
            is_later = plan["format_version"] > FORMAT_VERSION
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path}: is damaged ({error!r}); calibrate again") from None
        if is_later:
            raise InputError(f"{folder}: was begun by a later swjax; upgrade to resume it")
        yield plan, Journal(path.parent)
        _remove(folder)


def _remove(folder: Path) -> None:
    """Its own files alone."""
    own = folder / _UNFINISHED
    for path in [own / _PLAN, *own.glob("?????-*-*.npz"), *own.glob(".*.swjax-draft")]:
        path.unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        own.rmdir()
