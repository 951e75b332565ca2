"""What the page and the stills both draw over the ground, and which of it a side may see."""

from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import NDArray

from swjax.engine.battle import Battle
from swjax.ensemble.events import unit_table
from swjax.ensemble.recording import Recording
from swjax.scenario.outfits import groups_of, outfit
from swjax.scenario.source import source_of
from swjax.view import style

ERROR_DEVIATIONS = 2  # the radius of the circle round a contact
_THICKEST_SMOKE = 0.85  # so that the ground shows through
_LONGEST_MAN_M = 1.5
_FELT_BY_BOTH = ("hit", "kill", "burst", "interception", "weather")
_OF_THE_AIR = {"aircraft", "helicopter", "missile"}
_ON_LAND = ("armour", "light_armour", "soft_vehicle", "infantry")


def unit_symbols(battle: Battle) -> pd.DataFrame:
    """The table of units, with each one's `shape`, and its `hull_men` if hits wear it down."""
    scenario, rows = source_of(battle).scenario, []
    for place, group in groups_of(scenario):
        unit, stocks, _ = outfit(scenario.catalogue, group, place)
        rounds = [scenario.catalogue.ammunition[each.ammunition] for each in stocks]
        roles = {
            "artillery": any(each.flight == "ballistic" for each in rounds),
            "air_defence": any(set(each.against[:1]) & _OF_THE_AIR for each in rounds),
            "supply": unit.stores_kg is not None,
        }
        shapes = [role for role, has in roles.items() if has and unit.target_class in _ON_LAND]
        if unit.soldier:
            is_long = scenario.catalogue.signatures[unit.signature].length_m > _LONGEST_MAN_M
            shapes = ["artillery" if unit.men > 1 else "rider" if is_long else "soldier"]
        hull_men = unit.men if unit.staying_power_kg else 0
        launches = any(each.flight for each in rounds)
        rows += [([*shapes, unit.target_class][0], hull_men, launches)] * scenario.slots_of(group)
    return unit_table(scenario).join(pd.DataFrame(rows, columns=["shape", "hull_men", "launches"]))


def rings_in(frames: xr.Dataset) -> list[str]:
    """Those of `style.RINGS` that some unit ever wears."""
    return [name for name in style.RINGS if name in frames and frames[name].any()]


def key(recording: Recording, view: str | None) -> dict[str, str]:
    """The marks that a recording has any use for, each with its words."""
    frames, happened = recording.frames, set(recording.events["event"].unique())
    hull_men = unit_symbols(recording.battle)["hull_men"].to_numpy()
    marks = {
        "round": ("round in flight", "lane" in frames.dims and frames["round_x_m"].notnull().any()),
        "burst": ("burst", "burst" in happened),
        "interception": ("missile shot down", "interception" in happened),
        "smoke": ("smoke", "screen" in frames.dims and frames["smoke_extinction_per_m"].any()),
        "hull": ("share of hull left", (frames["men"].values[-1] < hull_men).any()),
        "error": ("error of a contact", view is not None and "believed_error_m" in frames),
    }
    rings = {name: name.replace("_", " ") for name in rings_in(frames)}
    return rings | {name: words for name, (words, applies) in marks.items() if applies}


def smoke(frames: xr.Dataset) -> NDArray[np.float32]:
    """By [..., screen]: x, y and radius in metres, and opacity."""
    x_m, y_m, radius_m, per_m = (
        frames[f"smoke_{name}"].values for name in ("x_m", "y_m", "radius_m", "extinction_per_m")
    )
    opacity = -_THICKEST_SMOKE * np.expm1(-per_m * radius_m)
    return np.stack([x_m, y_m, radius_m, opacity], axis=-1, dtype=np.float32)


def rounds(recording: Recording, frames: xr.Dataset) -> dict[str, NDArray[Any]]:
    """A row for each round in flight in each of some frames, in their order."""
    at = frame, lane = np.nonzero(frames["round_x_m"].notnull().values)
    names = ("x_m", "y_m", "aim_x_m", "aim_y_m", "age_s", "to_go_s")
    sides = recording.units["side"].factorize()[0][frames["firer"].values[lane]]
    columns = {name: frames[f"round_{name}"].values[at] for name in names}
    return columns | {"frame": frame.astype(np.int32), "side": sides.astype(np.uint8)}


def is_tracer(recording: Recording) -> NDArray[np.bool_]:
    """By event: the shots of direct fire. Launched rounds are drawn in flight instead."""
    events, catalogue = recording.events, source_of(recording.battle).scenario.catalogue
    flying = [name for name, each in catalogue.ammunition.items() if each.flight]
    return np.asarray((events["event"] == "shot") & ~events["detail"].isin(flying))


def is_known(recording: Recording, view: str | None) -> NDArray[np.bool_]:
    """By event: whether a side learns of it. Gunners do not see what they hit beyond contact."""
    events = recording.events
    if view is None:
        return np.ones(len(events), bool)
    is_own = (events["side"] == view).to_numpy()
    known: NDArray[np.bool_] = is_own | events["event"].isin(_FELT_BY_BOTH).to_numpy()
    if "lane" in recording.frames.dims:
        at = np.flatnonzero(is_own & events["event"].isin(("hit", "kill")).to_numpy())
        firer, victim = (events[role].iloc[at].to_numpy(int) for role in ("unit", "target"))
        before = np.searchsorted(recording.frames["time"], events["time_s"].to_numpy()[at]) - 1
        in_contact = recording.frames["believed_x_m"].notnull().values[before, victim]
        known[at] = in_contact | ~unit_symbols(recording.battle)["launches"].to_numpy()[firer]
    return known
