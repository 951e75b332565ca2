"""Parameters to differentiate by: which there are, how far to nudge each, and by which method."""

import contextlib
import fnmatch
import functools
import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import jax

from swjax.engine.battle import Battle
from swjax.engine.outcome import outcome
from swjax.engine.start import init
from swjax.engine.tick import scored_step
from swjax.kernels.dataflow import influences
from swjax.scenario.errors import InputError, dotted
from swjax.scenario.numbers import Cells, Domain, cells_holding, leaves_of, numbers_in
from swjax.scenario.source import ScenarioSource

Method = Literal["score", "differences", "unused", "uncertain"]

DEFAULT_STEP = 0.1

_COORDINATES = {"at_m", "line_m", "polygon_m", "positions_m", "waypoints_m", "target_m", "routes"}
_NOT_PARAMETERS = (
    "tick_s",
    "men_per_body",
    "terrain.cell_m",
    "terrain.heights",
    "terrain.relief.seed",
    "terrain.size_m.",
    "posterior.",
)


class Parameter(NamedTuple):
    """`below` and `above` are the values that differences compare. At a limit, one is `value`."""

    path: str
    value: float
    below: float
    above: float
    method: Method
    cells: Cells


class Routes(NamedTuple):
    """Leaves of a battle, by their places."""

    scored: frozenset[Any]  # reach the state only as the chances of scored draws
    unused: frozenset[Any]


def routes_of(battle: Battle) -> Routes:
    """Read from the dataflow of the tick, so that no list of them has to be kept."""
    leaves, structure = jax.tree.flatten(battle)
    return _routes(
        tuple(jax.ShapeDtypeStruct(leaf.shape, leaf.dtype) for leaf in leaves), structure
    )


@functools.lru_cache(maxsize=32)
def _routes(leaves: tuple[Any, ...], structure: Any) -> Routes:
    def one_tick(battle: Battle) -> Any:
        state, log_chance = scored_step(battle, init(battle, 0))
        return state, log_chance, outcome(battle, state)

    battle = jax.tree.unflatten(structure, leaves)
    smooth, rough = influences(one_tick, battle)

    def places(bits: int) -> frozenset[Any]:
        return frozenset(place for at, place in enumerate(leaves_of(battle)) if bits >> at & 1)

    return Routes(scored=places(smooth & ~rough), unused=places(~smooth & ~rough))


def select_parameters(
    source: ScenarioSource, wanted: Sequence[str] | None, step: float, use_score: bool = True
) -> list[Parameter]:
    """By path, or by pattern with `*`. By default, every number but coordinates on the map."""
    if not 0 < step < 1:
        raise InputError(f"step: must be a share between 0 and 1, not {step}")
    every_path = [
        dotted(place)
        for place, value in numbers_in(source.to_data())
        if math.isfinite(value) and not dotted(place).startswith(_NOT_PARAMETERS)
    ]
    if wanted is None:
        every_path = [path for path in every_path if not _COORDINATES & set(path.split("."))]
    routes, found = routes_of(source.arrays()), {}
    for pattern in ["*"] if wanted is None else wanted:
        if "*" not in pattern:
            found[pattern] = _examine(source, pattern, step, routes, use_score)
            continue
        matches = {}
        for path in fnmatch.filter(every_path, pattern):
            with contextlib.suppress(InputError):  # a key that does not apply to its entry
                matches[path] = _examine(source, path, step, routes, use_score)
                if path in source.uncertainty.paths and path not in (wanted or ()):
                    # Holding it still would change the battle for every other parameter.
                    matches[path] = matches[path]._replace(method="uncertain")
        if not matches:
            raise InputError(f"{pattern}: matches no number; try a pattern such as model.fire.*")
        found |= matches
    if not found:
        raise InputError("there is no parameter to differentiate by; name at least one path")
    return list(found.values())


def _examine(
    source: ScenarioSource, path: str, step: float, routes: Routes, use_score: bool
) -> Parameter:
    value, domain = source.number(path)
    (below, lower), (above, upper) = neighbours(source, path, step)
    cells = cells_holding((below, lower), (above, upper)) or {}
    # At a limit some outcome of a draw may have no chance, and the score cannot see it gain one.
    inside = domain.low < value < domain.high
    # Uncertain ground can renumber the kinds of ground from run to run.
    settled = not all(
        any(p.startswith("terrain.") for p in each) for each in ([path], source.uncertainty.paths)
    )
    method: Method = "differences"
    if cells and routes.unused >= cells.keys():
        method = "unused"
    elif use_score and cells and inside and settled and routes.scored >= cells.keys():
        method = "score"
    return Parameter(path, value, below, above, method, cells)


def neighbours(source: ScenarioSource, path: str, step: float) -> list[tuple[float, Battle]]:
    """A value either side of the present one, and its battle. A refused one is the present one."""
    value, domain = source.number(path)
    if not math.isfinite(value):
        raise InputError(f"{path}: has no finite value to vary; set one first")
    nudge, found, refusal = _nudge(source, path, value, domain, step), [], None
    for nearby in (max(value - nudge, domain.low), min(value + nudge, domain.high)):
        try:
            nearby = float(f"{nearby:.9g}")
            found.append((nearby, source.edited({path: nearby}).arrays()))
        except InputError as error:
            refusal = error
            found.append((value, source.arrays()))
    if refusal and found[0][0] == found[1][0]:
        raise refusal
    return found


def _nudge(source: ScenarioSource, path: str, value: float, domain: Domain, step: float) -> float:
    """A share of the value, unless its zero is arbitrary."""
    if domain.whole:
        return max(round(step * value), 1)
    if _COORDINATES & set(path.split(".")):
        return step * max(source.scenario.terrain.size_m) / 10
    if path.endswith(("_db", "_dbm")):
        return step * 10
    if path.endswith(("facing_deg", "wind_from_deg")) or ".arcs_deg." in path:
        return step * 50
    if path.endswith(("latitude_deg", "longitude_deg", "utc_offset_h")):
        return step
    return step * (abs(value) or 1)
