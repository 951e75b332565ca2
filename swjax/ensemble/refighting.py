"""Fighting saved runs again, for what results do not keep."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from swjax.engine.fingerprint import to_hex
from swjax.engine.outcome import unpack_place
from swjax.engine.rules import Rules
from swjax.engine.tick import RULES_VERSION
from swjax.ensemble.batch import Batch, Positions
from swjax.ensemble.progress import show_progress
from swjax.ensemble.running import execute
from swjax.ensemble.storage import battle_of
from swjax.ensemble.table import with_seed_dimension
from swjax.scenario.errors import InputError
from swjax.scenario.source import source_of


def only_run(runs: xr.Dataset, seed: int | None = None) -> xr.Dataset:
    """The one run that a Dataset holds, or holds of a seed."""
    runs = with_seed_dimension(runs)
    if seed is not None:
        if seed not in runs["seed"].values:
            raise InputError(f"seed {seed} is not among these runs; choose one that is")
        runs = runs.isel(seed=runs["seed"].values == seed)
    if (count := runs["fingerprint"].size) != 1:
        wanted = "a point and a seed" if "point" in runs.coords else "a seed"
        raise InputError(f"there are {count:,} runs here; choose one, by {wanted}")
    return runs.squeeze([dim for dim in ("point", "seed") if dim in runs.dims])


def check_fingerprints(runs: xr.Dataset, found: Sequence[str]) -> None:
    """Refuse to pass off another battle as a saved one."""
    saved = runs["fingerprint"].values.ravel()
    if differing := [at for at, each in enumerate(found) if each != saved[at]]:
        at, version = differing[0], runs.attrs["rules_version"]
        cause = (
            "its settings or your own functions have changed since, or it was joined to other runs"
            if version == RULES_VERSION
            else f"it was fought under rules version {version}, and this swjax has {RULES_VERSION}"
        )
        raise InputError(
            f"seed {runs['seed'].values.flat[at]} now ends as {found[at]}, not {saved[at]}: {cause}"
        )


def loss_sites(
    runs: xr.Dataset, *, rules: Rules | None = None, progress: bool = True
) -> pd.DataFrame:
    """Where each unit lies that was destroyed, immobilised or captured: seed, side, x_m, y_m.

    The runs are fought again, and their fingerprints verified.
    """
    runs = with_seed_dimension(runs)
    battle, seeds = battle_of(runs, rules), runs["seed"].values.astype(np.uint32)
    batch, found, parts = Batch(source_of(battle), seeds), np.zeros((len(seeds), 2), np.uint32), []

    def collect(positions: Positions, reports: Any) -> None:
        found[positions], places = reports.outcome.fingerprint, reports.outcome.sides.lost_at
        run, side, _ = at = np.nonzero(places >= 0)
        parts.append((positions[run], side, *unpack_place(places[at])))

    with show_progress(progress) as meter:
        execute(batch, collect, meter)
    check_fingerprints(runs, to_hex(found))
    position, side, x, y = map(np.concatenate, zip(*parts, strict=True))
    scale, sides = float(battle.world.steps_per_m), list(source_of(battle).scenario.sides)
    columns = {"side": pd.Categorical.from_codes(side, sides), "x_m": x / scale, "y_m": y / scale}
    table = pd.DataFrame({"seed": seeds[position].astype(np.int64), **columns})
    return table.sort_values(["seed", "side"], kind="stable", ignore_index=True)
