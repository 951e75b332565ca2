"""A study's Parquet parts. A name ends in the file's CRC-32, which shows any damage to it."""

import json
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from swjax.ensemble.batch import Positions
from swjax.ensemble.study.folder import write_whole
from swjax.ensemble.study.manifest import MANIFEST, Manifest
from swjax.scenario.errors import InputError

_NAME = re.compile(r"(?![._]).*part-(\d{6,})-([0-9a-f]{8}).*\.parquet")  # also of a copy
_NOTE_KEY = b"swjax_part"


class Part(NamedTuple):
    path: Path
    note: dict[str, Any]  # its study's identity, its unit-ticks, and the call that made it


class Survey(NamedTuple):
    parts: list[Part]
    spoilt: list[Path]  # damaged, or repeating runs of an earlier part
    finished: NDArray[np.bool_]  # by position


def part_files(folder: Path) -> list[tuple[int, int, Path]]:
    """Each one's number, checksum and path. Any other file is the user's."""
    matches = ((_NAME.fullmatch(path.name), path) for path in folder.iterdir())
    found = [(int(m[1]), int(m[2], 16), path) for m, path in matches if m]
    return sorted(found, key=lambda each: (each[0], len(each[2].name), each[2]))


def write_part(folder: Path, number: int, columns: Mapping[str, Any], note: dict[str, Any]) -> None:
    """Runs as a table."""
    table, sink = pa.table(columns, metadata={_NOTE_KEY: json.dumps(note)}), pa.BufferOutputStream()
    pq.write_table(table, sink, write_statistics=["point", "seed"])
    content = sink.getvalue().to_pybytes()
    write_whole(folder / f"part-{number:06}-{zlib.crc32(content):08x}.parquet", content)


def survey(folder: Path, manifest: Manifest) -> Survey:
    """Check every part, and find which runs they hold."""
    found = Survey([], [], np.zeros(manifest.runs, bool))
    for _, checksum, path in part_files(folder):
        content = path.read_bytes()
        if zlib.crc32(content) != checksum:
            found.spoilt.append(path)
            continue
        file = pq.ParquetFile(pa.BufferReader(content))
        note = json.loads(file.metadata.metadata[_NOTE_KEY])
        if note["study"] != manifest.identity:
            raise InputError(
                f"{path}: comes of another scenario, design or rules version than {MANIFEST}"
                " gives; move it out or, if the manifest was edited, undo that"
            )
        keys = file.read(["point", "seed"])
        positions = positions_of(manifest, keys)
        if (manifest.seeds[positions % len(manifest.seeds)] != keys["seed"].to_numpy()).any():
            raise InputError(f"{path}: holds seeds that {MANIFEST} does not list; move it out")
        if found.finished[positions].any():
            found.spoilt.append(path)
        else:
            found.finished[positions] = True
            found.parts.append(Part(path, note))
    return found


def positions_of(manifest: Manifest, rows: pa.Table) -> Positions:
    """Where some rows of a part stand in the study."""
    within = np.searchsorted(manifest.seeds, rows["seed"].to_numpy().astype(np.uint32))
    point = rows["point"].to_numpy() if manifest.design else 0
    return np.asarray(point * len(manifest.seeds) + within, np.int64)


def set_aside(path: Path) -> None:
    """Keep a spoilt part where no reader takes it for data."""
    path.replace(path.with_name(f"_{path.stem}.spoilt"))
