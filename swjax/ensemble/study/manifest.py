"""A study's manifest: what is to be run. Which runs are done is read from the parts alone."""

import dataclasses
import functools
import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swjax.ensemble.points import Design
from swjax.ensemble.study.folder import write_whole
from swjax.scenario.errors import InputError
from swjax.scenario.recipes import Recipe

# Raise this when a folder changes its meaning, and teach `read_manifest` the older form.
FORMAT_VERSION = 1
MANIFEST = "_manifest.json"

_OWN_KEYS = ("format_version", "design", "seeds", "layout")
_RECIPE_KEYS = ("scenario", "scenario_name", "rules_version", "versions")


@dataclasses.dataclass(frozen=True)
class Manifest:
    """Runs are numbered point by point, and within a point in rising order of seed."""

    recipe: Recipe
    design: Design | None
    seeds: NDArray[np.uint32]
    layout: dict[str, Any]  # of a part, as `from_table` takes it

    @property
    def runs(self) -> int:
        return len(self.design or [{}]) * len(self.seeds)

    @property
    def sides(self) -> list[str]:
        return list(self.layout["shared"]["coords"]["side"]["data"])

    @functools.cached_property
    def identity(self) -> str:
        """A hash of all that decides the result of a point and a seed. Each part bears it."""
        keys = ("rules_version", "scenario", "own_rules", "start")
        deciding = json.dumps([self.design, *map(self.recipe.get, keys)])
        return hashlib.sha256(deciding.encode()).hexdigest()[:32]

    def write(self, folder: Path) -> None:
        """Seeds are written as spans [A, B], each from A to B-1."""
        breaks = np.flatnonzero(np.diff(self.seeds) != 1)
        firsts, lasts = self.seeds[np.r_[0, breaks + 1]], self.seeds[np.r_[breaks, -1]]
        spans = np.stack([firsts, lasts.astype(np.int64) + 1], axis=1).tolist()
        own = zip(_OWN_KEYS, (FORMAT_VERSION, self.design, spans, self.layout), strict=True)
        lines = (
            f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
            for key, value in (self.recipe | dict(own)).items()
        )
        write_whole(folder / MANIFEST, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def holds_a_study(folder: Path) -> bool:
    """Whether a path is that of a folder with a manifest."""
    return (folder / MANIFEST).is_file()


def read_manifest(folder: Path) -> Manifest:
    """Raises `InputError` if there is none, or if it cannot be understood."""
    if not holds_a_study(folder):
        raise InputError(
            f"{folder}: holds no study, as it has no {MANIFEST}; check the path or, if it was"
            " stopped as it began, give its command again"
        )
    try:
        found = json.loads((folder / MANIFEST).read_bytes())
        if found["format_version"] > FORMAT_VERSION:
            raise InputError(f"{folder}: was saved by a later swjax; upgrade to open it")
        _, design, spans, layout = (found.pop(key) for key in _OWN_KEYS)
        found |= {key: found[key] for key in _RECIPE_KEYS}  # which must be there
        seeds = np.concatenate([np.arange(*span, dtype=np.uint32) for span in spans])
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, OverflowError) as error:
        raise InputError(
            f"{folder / MANIFEST}: is damaged, or is not swjax's ({error!r})"
        ) from None
    return Manifest(found, design, seeds, layout)
