"""A recording as one HTML page, which needs no server and no network."""

import io
import re
import zlib
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swjax.engine.state import Fate
from swjax.ensemble.recording import Recording
from swjax.scenario.errors import InputError, unknown
from swjax.scenario.fields import seconds_of_day
from swjax.scenario.source import source_of
from swjax.view import features, ground, layers, pages, style, words

# In the order of their imports. They become one module, so their top-level names must differ.
SCRIPTS = (
    "recording", "camera", "pens", "sprites", "features", "marks", "rounds", "map", "timeline",
    "key", "story", "main",
)  # fmt: skip
_STATES = (*style.RINGS, "parked", "awaited")  # each is a bit of a unit's `states`


def check_moment(recording: Recording, time_s: float | None, view: str | None) -> None:
    """Refuse a time outside the run, or a view of a side that is not in it."""
    sides, (first_s, last_s) = (
        recording.units["side"].unique(),
        recording.frames["time"].values[[0, -1]],
    )
    if view is not None and view not in sides:
        raise InputError(unknown("side", view, sides))
    if time_s is not None and not first_s <= time_s <= last_s:
        raise InputError(
            f"{time_s:g} s is outside the run, which is from {first_s:g} to {last_s:g} s"
        )


def inline_page(recording: Recording) -> str:
    """The page in a frame, which keeps its script and styles apart from the notebook's."""
    return pages.render("inline.html", page=replay_page(recording))


def replay_page(recording: Recording, time_s: float | None = None, view: str | None = None) -> str:
    check_moment(recording, time_s, view)
    source, picture, jpeg = (
        source_of(recording.battle),
        ground.draw_ground(recording.battle),
        io.BytesIO(),
    )
    picture.image.save(jpeg, "jpeg", quality=88)
    arrays = _frame_arrays(recording) | _event_arrays(recording) | _layer_arrays(recording)
    layout = [(name, array.dtype.name, array.size) for name, array in arrays.items()]
    packer = zlib.compressobj(level=3)
    packed = b"".join(
        [*(packer.compress(_padded(each)) for each in arrays.values()), packer.flush()]
    )
    about = _about(recording) | _about_layers(recording)
    about |= {"layout": layout, "contourM": picture.contour_m}
    opening = {"timeS": time_s, "view": list(source.scenario.sides).index(view) if view else None}
    script = "\n".join(pages.source(f"{name}.js") for name in SCRIPTS)
    return pages.render(
        "replay.html",
        title=words.title_of(source),
        recording=recording,
        result=words.of_recording(recording),
        sides=list(source.scenario.sides),
        about=about | {"opening": opening},
        packed=packed,
        ground=jpeg.getvalue(),
        script=re.sub(r"^import [^;]*;\n|^export ", "", script, flags=re.MULTILINE),
    )


def _padded(array: NDArray[Any]) -> bytes:
    """A typed array must start at a multiple of its element's size."""
    return array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes() + bytes(
        -array.nbytes % 8
    )


def _about(recording: Recording) -> dict[str, Any]:
    scenario = source_of(recording.battle).scenario
    columns = ["side", "group", "unit_type", "shape", "hull_men"]
    groups = layers.unit_symbols(recording.battle).groupby(columns, sort=False).size()
    sides, lost = list(scenario.sides), recording.frames["fate"].values != Fate.NOT_LOST
    return {
        "sizeM": scenario.terrain.size_m,
        "stepsPerM": float(recording.battle.world.steps_per_m),
        "spacingM": style.spacing_m(recording.battle),
        "isFormed": scenario.is_formed,  # soldiers stand too close for larger symbols
        "tickS": scenario.tick_s,
        "startOfDayS": seconds_of_day(scenario.start_time),
        "sides": sides,
        "groups": [
            {"side": sides.index(side), "name": name, "type": kind, "shape": shape, "count": count}
            | {"hullMen": hull_men}
            for (side, name, kind, shape, hull_men), count in groups.items()
        ],
        "strength": [(~lost[:, recording.units["side"] == side]).sum(1).tolist() for side in sides],
        "objectives": [
            {"name": name, "at": each.at_m, "radiusM": each.radius_m, "heldBy": holders.tolist()}
            for name, each in scenario.objectives.items()
            for holders in [
                pd.Index(sides).get_indexer(recording.frames["held_by"].sel(objective=name))
            ]
        ],
        "berms": [each.line_m for each in scenario.terrain.berms.values()],
        "staleS": float(recording.battle.world.model.contacts.stale_s),
        "kinds": recording.events["event"].cat.categories.tolist(),
        "details": recording.events["detail"].cat.categories.tolist(),
        "style": {
            "colours": style.SIDE_COLOURS,
            "paints": style.PAINTS,
            "shapes": style.SHAPES,
            "looks": [each.name.lower() for each in style.Look],
            "suppression": style.SUPPRESSION,
            "pinnedLevel": style.PINNED_LEVEL,
            "alarm": style.ALARM,
            "pens": {look: pen._asdict() for look, pen in style.PENS.items()},
            "rings": {
                name: {"reach": reach, **pen._asdict()}
                for name, (reach, pen) in style.RINGS.items()
            },
            "flashes": style.FLASHES,
            "smoke": style.SMOKE,
            "hullBar": style.HULL_BAR,
        },
    }


def _about_layers(recording: Recording) -> dict[str, Any]:
    battle, frames = recording.battle, recording.frames
    scenario = source_of(battle).scenario
    labels = ground.labels(scenario.terrain)
    spells = frames["spell"].values.tolist() if "spell" in frames else []
    return {
        "features": list(features.fixed(scenario.terrain).items()),
        "labels": labels.fixed,
        "obstacles": list(
            zip(features.obstacles(scenario.terrain), labels.of_obstacles, strict=True)
        ),
        "views": [  # each side's, and then the truth
            {
                "obstacles": features.histories(battle, frames, view),
                "pens": features.looks_in(battle, frames, view),
                "marks": list(layers.key(recording, view).items()),
            }
            for view in (*scenario.sides, None)
        ],
        "spells": [
            (at, words.of_spell(name))
            for at, name in enumerate(spells)
            if at == 0 or name != spells[at - 1]
        ],
        "states": _STATES,
        "errorDeviations": layers.ERROR_DEVIATIONS,
    }


def _steps(recording: Recording, metres: Any) -> NDArray[np.uint16]:
    """One more than the steps, so that 0 can stand for no place."""
    steps = np.asarray(metres) * np.float32(recording.battle.world.steps_per_m) + 1
    return np.asarray(np.fmax(steps, 0), np.uint16)


def _frame_arrays(recording: Recording) -> dict[str, NDArray[Any]]:
    """By [frame, unit], each frame as its change from the last, which compresses far better."""
    frames, stale_s = recording.frames, float(recording.battle.world.model.contacts.stale_s)
    columns = {
        "x": _steps(recording, frames["x_m"]),
        "y": _steps(recording, frames["y_m"]),
        "believedX": _steps(recording, frames["believed_x_m"]),
        "believedY": _steps(recording, frames["believed_y_m"]),
        "men": frames["men"].values.astype(np.uint16),
        "heading": (np.rint(frames["heading_deg"].values * (64 / 360)) % 64).astype(np.uint8),
        "look": style.looks_in(frames),
        "suppression": (frames["suppression"].values * 8 + 0.5).astype(np.uint8),
        "staleness": np.fmin(frames["believed_age_s"].values * (8 / max(stale_s, 1)), 7).astype(
            np.uint8
        ),
    }
    wholes = {"altitudeM": "altitude_m", "storesKg": "stores_kg", "errorM": "believed_error_m"}
    columns |= {
        name: np.rint(np.nan_to_num(frames[variable].values)).astype(np.int32)
        for name, variable in wholes.items()
        if variable in frames
    }
    bits = [frames[n].values.astype(np.uint8) << at for at, n in enumerate(_STATES) if n in frames]
    if bits:
        columns["states"] = np.bitwise_or.reduce(bits)
    changes = {
        f"frames.{name}": np.diff(each, axis=0, prepend=np.zeros_like(each[:1]))
        for name, each in columns.items()
    }
    return {"times": frames["time"].values.astype(np.float64), **changes}


def _event_arrays(recording: Recording) -> dict[str, NDArray[Any]]:
    events = recording.events
    columns = {
        "time": events["time_s"].to_numpy(np.float64),
        "kind": events["event"].cat.codes.to_numpy(np.uint8),
        "side": events["side"].cat.codes.to_numpy(np.uint8),
        "unit": events["unit"].to_numpy(np.int32, na_value=-1),
        "target": events["target"].to_numpy(np.int32, na_value=-1),
        "detail": events["detail"].cat.codes.to_numpy(np.int16),
        "amount": events["amount"].to_numpy(np.int32),
        "isTracer": layers.is_tracer(recording).astype(np.uint8),
        "knownTo": np.packbits(
            [layers.is_known(recording, side) for side in events["side"].cat.categories],
            axis=0,
            bitorder="little",
        ).ravel(),
    }
    places = {"x": "x_m", "y": "y_m", "targetX": "target_x_m", "targetY": "target_y_m"}
    columns |= {name: _steps(recording, events[column]) for name, column in places.items()}
    return {f"events.{name}": each for name, each in columns.items()}


def _layer_arrays(recording: Recording) -> dict[str, NDArray[Any]]:
    frames, arrays = recording.frames, dict[str, NDArray[Any]]()
    if "lane" in frames.dims:
        arrays |= {f"rounds.{k}": each for k, each in layers.rounds(recording, frames).items()}
    if "screen" in frames.dims:
        arrays["smoke"] = layers.smoke(frames)
    return arrays
