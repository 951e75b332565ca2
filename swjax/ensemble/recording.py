"""`record`: one seed fought again, keeping its frames and events."""

import dataclasses
import math
from typing import Any

import jax
import numpy as np
import pandas as pd
import xarray as xr
from jax import Array, lax
from numpy.typing import NDArray

from swjax.engine.battle import Battle
from swjax.engine.fingerprint import to_hex
from swjax.engine.frames import frame_of, scenery_of
from swjax.engine.happenings import happenings
from swjax.engine.outcome import Outcome, outcome
from swjax.engine.rules import Rules
from swjax.engine.start import init
from swjax.engine.state import Ending, State
from swjax.engine.tick import tick
from swjax.ensemble.events import EventLog, unit_table
from swjax.ensemble.frames import labelled, rows_a_frame
from swjax.ensemble.program import compile_once
from swjax.ensemble.progress import Meter, show_progress
from swjax.ensemble.refighting import check_fingerprints, only_run
from swjax.ensemble.results import DRAW
from swjax.ensemble.storage import battle_of
from swjax.ensemble.thinning import Thinned
from swjax.kernels.tables import select
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle, drawn
from swjax.scenario.seeds import read_seeds
from swjax.scenario.source import source_of

DEFAULT_MAX_EVENTS = 250_000  # of each kind
_MOST_FRAMES, _MOST_UNIT_FRAMES = 2000, 4_000_000
_SEGMENT_TICKS, _SEGMENT_SLOTS = 64, 1 << 18  # a slot takes about 100 bytes a tick


@dataclasses.dataclass(frozen=True, repr=False)
class Recording:
    """One run, from start to end. A notebook shows it as a replay."""

    battle: Battle  # with any uncertain inputs as this seed drew them
    seed: int
    fingerprint: str
    winner: str
    ending: str
    units: pd.DataFrame
    frames: xr.Dataset
    events: pd.DataFrame
    thinned: dict[str, int]  # the kinds of event of which only every nth is kept, with n

    @property
    def duration_s(self) -> float:
        return float(self.frames["time"][-1])

    def __repr__(self) -> str:
        thinned = "".join(f"; 1 {kind} in {n} kept" for kind, n in self.thinned.items())
        return (
            f"Recording({source_of(self.battle).name}, seed {self.seed}:"
            f" {self.frames.sizes['time']:,} frames, {len(self.events):,} events{thinned})"
        )

    def _repr_html_(self) -> str:
        from swjax.view.replay import inline_page

        return inline_page(self)


def record(
    what: Battle | File | xr.Dataset,
    seed: int | None = None,
    *,
    rules: Rules | None = None,
    every_s: float | None = None,
    max_frames: int | None = None,
    max_events: int = DEFAULT_MAX_EVENTS,
    progress: bool = True,
) -> Recording:
    """Record a seed of a battle, or one run of a Dataset, whose fingerprint is then verified.

    A frame is kept `every_s`, or every tick, and less often if there would be over `max_frames`:
    by default 2,000, or fewer for a large battle. Of each kind of event at most `max_events` are
    kept, evenly. `rules` is as for `battle_of`.
    """
    if not (every_s is None or 0 < every_s < math.inf):
        raise InputError(f"every_s: must be a time above 0, not {every_s}")
    if (max_frames is not None and max_frames < 2) or max_events < 1:
        raise InputError("max_frames must be 2 or more, and max_events 1 or more")
    run = only_run(what, seed) if isinstance(what, xr.Dataset) else None
    if run is None and rules is not None:
        raise InputError("rules: only saved runs need them, for a battle has its own")
    battle = as_battle(what) if run is None else battle_of(run, rules)
    seed = int(read_seeds([seed or 0] if run is None else [run["seed"].item()])[0])
    battle = drawn(battle, seed) if source_of(battle).is_uncertain else battle

    units, tick_s = unit_table(source_of(battle).scenario), int(battle.world.tick_ms) / 1000
    most = max_frames or min(
        _MOST_FRAMES, max(_MOST_UNIT_FRAMES // (len(units) + rows_a_frame(battle)), 2)
    )
    frames = Thinned(most - 1, max(round((every_s or 0) / tick_s), 1))
    log = EventLog(battle, max_events)
    with show_progress(progress) as meter:
        last_frame, result = _fight(battle, seed, frames, log, meter)
    recording = Recording(
        battle=battle,
        seed=seed,
        fingerprint=to_hex(result.fingerprint[None])[0],
        winner=[*source_of(battle).scenario.sides, DRAW][result.winner],
        ending=Ending(int(result.ending)).name.lower(),
        units=units,
        frames=labelled(battle, units, *frames.kept(last_frame)),
        events=log.table(units),
        thinned=log.thinned,
    )
    if run is not None:
        check_fingerprints(run, [recording.fingerprint])
    return recording


def _record_segment(battle: Battle, state: State, seed: Array, restart: Array) -> tuple[Any, ...]:
    def advance(before: State, _: None) -> tuple[State, Any]:
        after, _log_chance, suffered = tick(battle, before)
        frame = (before.tick, before.held_by, scenery_of(battle, before), frame_of(battle, before))
        return after, (~before.finished, frame, happenings(battle, before, after, suffered))

    with jax.enable_x64(False):
        rows = battle.forces.roster.real.size + rows_a_frame(battle)
        ticks = min(max(_SEGMENT_SLOTS // rows, 1), _SEGMENT_TICKS)
        state, kept = lax.scan(advance, select(restart, init(battle, seed), state), length=ticks)
        return state, kept, outcome(battle, state)


def _fight(
    battle: Battle, seed: int, frames: Thinned, log: EventLog, meter: Meter
) -> tuple[Any, Any]:
    """Returns the frame of the final state, and the outcome."""
    meter.begin("Compiling")
    battle, number = dataclasses.replace(battle, source=None), np.uint32(seed)
    blank = jax.eval_shape(init, battle, number)
    state = jax.tree.map(lambda leaf: np.zeros(leaf.shape, leaf.dtype), blank)
    program, restart = compile_once(_record_segment, battle, state, number, np.True_), True
    meter.begin("Recording", int(battle.world.end.time_limit_ms) / int(battle.world.tick_ms))
    while True:
        state, kept, result = program(battle, state, number, np.bool_(restart))
        ran, segment, events = jax.device_get(kept)
        ticks, restart = int(ran.sum()), False
        frames.offer(ticks, lambda wanted: _rows(segment, wanted))  # noqa: B023
        log.add(int(segment[0][0]), ticks, segment[-1], events)
        meter.advance(ticks)
        if ticks < len(ran):
            ended: Outcome = jax.device_get(result)
            return _rows(segment, np.array([ticks])), ended


def _rows(table: Any, wanted: NDArray[np.intp]) -> Any:
    return jax.tree.map(lambda column: column[wanted], table)
