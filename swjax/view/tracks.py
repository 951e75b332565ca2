"""A recording's tracks and losses as GeoJSON (RFC 7946)."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swjax.engine.battle import Battle
from swjax.engine.state import Fate
from swjax.ensemble.recording import Recording
from swjax.scenario.errors import InputError
from swjax.scenario.projection import MapFrame, require_rasterio
from swjax.scenario.source import source_of

SUFFIX = ".geojson"
_DECIMALS = 7  # of a degree, which is about a centimetre


def check_exportable(battle: Battle, time_s: float | None, view: str | None) -> None:
    """Refuse what cannot be exported, before a battle is fought for it."""
    if time_s is not None or view is not None:
        raise InputError("GeoJSON holds the whole run as it truly was; give no time and no view")
    source = source_of(battle)
    if source.scenario.terrain.latitude_deg is None:
        raise InputError(
            f"{source.name}: GeoJSON needs the map's place on the Earth;"
            " set terrain.latitude_deg and terrain.longitude_deg"
        )
    require_rasterio()


def as_geojson(recording: Recording) -> str:
    """A track for each unit, then a point for each loss."""
    frame, frames = MapFrame.of(source_of(recording.battle).scenario.terrain), recording.frames
    places_m = np.stack([frames[key].values.T for key in ("x_m", "y_m")], axis=-1, dtype=float)
    places_deg = frame.from_map(places_m).round(_DECIMALS).reshape(places_m.shape)
    times_s, tracks, losses = frames["time"].values.round(3), [], []
    units = recording.units[["side", "group", "name", "unit_type"]].to_dict("records")
    for unit, track_deg, fates in zip(units, places_deg, frames["fate"].values.T, strict=True):
        geometry, track_times_s = _track(track_deg, times_s)
        tracks.append(_feature(geometry, {"record": "track", **unit, "times_s": track_times_s}))
        if fates[-1] != Fate.NOT_LOST:
            # A unit may rout and rally, or be disabled and then destroyed; its last fate counts.
            since = np.flatnonzero(fates != fates[-1]).max(initial=-1) + 1
            loss = {"fate": Fate(fates[-1]).name.lower(), "time_s": float(times_s[since])}
            losses.append(_feature(_point(track_deg[since]), {"record": "loss", **unit, **loss}))
    collection = {
        "type": "FeatureCollection",
        "seed": recording.seed,
        "fingerprint": recording.fingerprint,
        "features": tracks + losses,
    }
    return json.dumps(collection, ensure_ascii=False, allow_nan=False, separators=(",", ":")) + "\n"


def _feature(geometry: dict[str, Any], properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def _point(place_deg: NDArray[np.float64]) -> dict[str, Any]:
    return {"type": "Point", "coordinates": place_deg.tolist()}


def _track(
    track_deg: NDArray[np.float64], times_s: NDArray[np.float64]
) -> tuple[dict[str, Any], list[float]]:
    """A geometry, and a time for each of its positions. A halt keeps its first and last frames."""
    moves = np.diff(track_deg, axis=0).any(axis=1)
    if not moves.any():
        return _point(track_deg[0]), times_s[:1].tolist()
    kept = np.append(moves, True) | np.append(True, moves)
    lines = _cut_at_180(np.column_stack([track_deg, times_s])[kept])
    positions = [line[:, :2].tolist() for line in lines]
    geometry: dict[str, Any] = {"type": "MultiLineString", "coordinates": positions}
    if len(lines) == 1:
        geometry = {"type": "LineString", "coordinates": positions[0]}
    return geometry, np.concatenate(lines)[:, 2].tolist()


def _cut_at_180(rows: NDArray[np.float64]) -> list[NDArray[np.float64]]:
    """Rows of longitude, latitude and time, as lines that do not cross the antimeridian."""
    lines = np.split(rows, np.flatnonzero(np.abs(np.diff(rows[:, 0])) > 180) + 1)
    for at in range(len(lines) - 1):
        before = lines[at][-1]
        edge_deg = np.copysign(180, before[0])
        step = lines[at + 1][0] + [2 * edge_deg, 0, 0] - before
        crossing = (before + step * (edge_deg - before[0]) / (step[0] or 1)).round(_DECIMALS)
        lines[at] = np.vstack([lines[at], crossing])
        lines[at + 1] = np.vstack([crossing * [-1, 1, 1], lines[at + 1]])
    return lines
