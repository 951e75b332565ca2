"""Stage: every unit searches for the enemy.

Each observer finds each target at its own rate, independently of all other pairs. A pair's draw
is a hash, so a cheap upper bound on the chance settles nearly all pairs at once. The few draws
that fall under the bound get the exact formulas and a sight line. The bound decides nothing.
"""

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Int32, UInt32

from swjax.engine import arms, contacts, crew, exposure, scanners, sensors, signals
from swjax.engine.battle import NEVER_MS, NONE, RANK_BITS, milliseconds
from swjax.engine.equipment import Coverage
from swjax.engine.exposure import Appearance
from swjax.engine.optics import Seeing
from swjax.engine.parameters import Model
from swjax.engine.scanners import Scans
from swjax.engine.search_bound import SearchBound, observer_bounds, under_bound
from swjax.engine.sensors import Encounter, within
from swjax.engine.state import Morale, Purpose, Side
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import grid
from swjax.kernels.draws import pair_word, uniform
from swjax.kernels.precision import formula, log_steps, narrow, widen
from swjax.kernels.sight import HIDDEN
from swjax.kernels.tables import Record, row, take

BySlot = Int32[Array, " slot"]

_NOT_A_TARGET = 1 << 30  # in a key, puts a sighting behind all those that could be shot at
_FAIR_PART = 0.1


class _Searcher(Record):
    word: UInt32[Array, " slot"]
    lasting_word: UInt32[Array, " slot"]
    looks_per_tick: Float32[Array, " slot"]  # the tick over the time to find a plain target
    wants_within: list[BySlot]  # by class, the reach at which it would take on a new target
    passes_over: BySlot  # 1 if it ignores enemies just reported that it does not want


class _Sought(Record):
    word: UInt32[Array, " slot"]
    lasting_word: UInt32[Array, " slot"]
    target_class: BySlot
    just_reported: BySlot
    appearance: Appearance
    signs: BySlot | None


def search(view: Viewpoint, seeing: Seeing) -> tuple[Side, BySlot]:
    """Update the picture. Also returns the nearest target that each unit just found, or NONE."""
    view, seeing = lax.stop_gradient((view, seeing))  # no draw here is scored
    own, enemy = view.own(), view.enemy()
    searchers, sought = _searchers(view, own), _sought(view, seeing, enemy)
    bound, reach = observer_bounds(view, seeing, searchers.looks_per_tick)
    looking = own.state.present & (own.state.morale < Morale.ROUTED) & view.clock.running
    pairs = view.pair_with_enemy(
        view.seekers(looking, reach, (searchers, bound)),
        grid.crowd_of(enemy.state.x, enemy.state.y, enemy.state.present, sought),
    )
    full_resolution_db = view.world.model.detection.full_resolution_db
    (own_key,), (enemy_key,) = grid.sift_pairs(
        pairs, _sieve, full_resolution_db, _confirm, (view, seeing, searchers)
    )

    found = own_key != grid.NO_KEY
    slot = slot_of_key(view, own_key)
    new_target = jnp.where(own_key < _NOT_A_TARGET, slot, NONE)
    side = view.with_units(sighting=jnp.where(found, slot, own.state.sighting)).replace(
        contacts=contacts.note_sightings(view, enemy_key != grid.NO_KEY),
        first_detection_ms=jnp.minimum(
            view.side.first_detection_ms, jnp.where(found.any(), view.clock.now_ms, NEVER_MS)
        ),
    )
    if side.tracks is not None:
        finding = jnp.where(enemy_key == grid.NO_KEY, 0, enemy_key)
        side = side.replace(tracks=side.tracks.replace(finding=finding))
    return side, new_target


def slot_of_key(view: Viewpoint, key: Int32[Array, "..."]) -> Int32[Array, "..."]:
    """The enemy slot that a key names in its low bits, or NONE for NO_KEY."""
    rank = jnp.where(key == grid.NO_KEY, 0, key & ((1 << RANK_BITS) - 1))
    return jnp.where(key == grid.NO_KEY, NONE, take(view.enemy_force.roster.slot_of_rank, rank))


def _searchers(view: Viewpoint, own: Members) -> _Searcher:
    """Crews pass over enemies that the side has just reported, unless they want one to shoot at.

    A group that has not met the enemy yet passes over nobody.
    """
    readiness = crew.readiness(view, own)
    idle = crew.will_fight(view, own) & (own.state.target < 0)
    return _Searcher(
        word=view.clock.dice(own.roster).word(Purpose.SEARCH),
        lasting_word=own.state.lasting_word,
        looks_per_tick=_looks_per_tick(view.world.model, own, readiness, view.world.tick_ms),
        wants_within=[jnp.where(idle, reach, -1) for reach in arms.reach_by_class(view.world, own)],
        passes_over=(own.state.contact_ms != NEVER_MS).astype(jnp.int32),
    )


def _sought(view: Viewpoint, seeing: Seeing, enemy: Members) -> _Sought:
    age_ms = view.clock.now_ms - view.side.contacts.seen_ms
    fresh = age_ms < milliseconds(view.world.model.contacts.refresh_s)
    return _Sought(
        word=view.clock.dice(enemy.roster).word(Purpose.SEARCH),
        lasting_word=enemy.state.lasting_word,
        target_class=enemy.type.target_class,
        just_reported=(fresh & contacts.shared(view)).astype(jnp.int32),
        appearance=seeing.enemy,
        signs=seeing.signs,
    )


@formula
def _looks_per_tick(model: Model, own: Members, readiness: Array, tick_ms: Array) -> Array:
    detection, group = model.detection, own.group
    practised = crew.grade_factor(model.crew.search_time_ratio, group.training)
    masked = jnp.where(group.protective_gear, detection.protective_gear_slowdown, 1.0)
    slowdown = (
        crew.distress_factor(model, own.state)
        * (1 + (detection.on_the_move_slowdown - 1) * exposure.motion(detection, own.state))
        * (1 + (detection.unready_slowdown - 1) * (1 - readiness))
    )
    return narrow(widen(tick_ms) / (1000 * detection.search_time_s * practised * masked) / slowdown)


def _wants(searcher: _Searcher, target_class: Array, distance2: Array) -> Bool[Array, "..."]:
    return within(distance2, arms.pick(target_class, searcher.wants_within))


def _sieve(
    full_resolution_db: Array, own: tuple[_Searcher, SearchBound], sought: _Sought, distance2: Array
) -> Bool[Array, "other seeker"]:
    searcher, bound = own
    words = (
        pair_word(searcher.word, sought.word),
        pair_word(searcher.lasting_word, sought.lasting_word),
    )
    with jax.named_scope("search_bound"):
        possible = under_bound(
            full_resolution_db, bound, sought.appearance, sought.signs, distance2, words
        )
    is_news = searcher.passes_over & sought.just_reported == 0
    return possible & (is_news | _wants(searcher, sought.target_class, distance2))


def _confirm(
    inputs: tuple[Viewpoint, Seeing, _Searcher], own_slot: Array, enemy_slot: Array, wanted: Array
) -> tuple[list[Array], list[Array]]:
    """A key for the observer, and one for the target: with tracks, the error of the finding."""
    view, seeing, searchers = inputs
    world, observer, target = view.world, view.own(own_slot), view.enemy(enemy_slot)
    searcher = row(searchers, own_slot)
    meeting = sensors.encounter(view, seeing, observer, target)
    scans = scanners.scans(view, observer, target, meeting)
    word = pair_word(searcher.word, view.clock.dice(target.roster).word(Purpose.SEARCH))
    heard, found_if_clear = _outcomes(meeting, scans, word, searcher.looks_per_tick, world.tick_ms)
    seen = exposure.showing(world, observer, target, wanted & found_if_clear) != HIDDEN

    key = log_steps(meeting.distance2 | 1) << RANK_BITS | target.roster.rank
    is_target = seen & _wants(searcher, target.type.target_class, meeting.distance2)
    key = jnp.where(is_target, key, jnp.where(seen | heard, key | _NOT_A_TARGET, grid.NO_KEY))
    if not world.has(System.TRACKS):
        return [key], [key]
    coverages = [
        [signals.coverage_of(world, table, at) for at in getattr(observer.group, table)]
        for table in ("imagers", "radars", "microphones")
    ]
    error_m = _error_m(meeting, scans, coverages, seen, searcher.looks_per_tick, world.tick_ms)
    return [key], [
        jnp.where(seen | heard, lax.bitcast_convert_type(error_m, jnp.int32), grid.NO_KEY)
    ]


@formula
def _findings(
    meeting: Encounter, scans: Scans, looks_per_tick: Array, tick_ms: Array
) -> tuple[Array, list[Array], list[Array]]:
    """How often in a tick the target is found: by eye, by each other sensor that needs a line of
    sight, and by each that needs none.

    As in ACQUIRE, a target that a share P of observers can make out takes 1 / P times as long.
    """
    tick_s = widen(tick_ms) / 1000
    by_eye = looks_per_tick * meeting.appearance.conspicuity * sensors.imaging_chance(meeting, 1.0)
    in_sight = sensors.radar_rates_per_s(meeting) + [each.rate_per_s for each in scans.along_sight]
    by_ear = sensors.hearing_rates_per_s(meeting) + [
        each.rate_per_s for each in scans.through_ground
    ]
    return by_eye, [rate * tick_s for rate in in_sight], [rate * tick_s for rate in by_ear]


@formula
def _outcomes(
    meeting: Encounter, scans: Scans, word: Array, looks_per_tick: Array, tick_ms: Array
) -> tuple[Bool[Array, ""], Bool[Array, ""]]:
    """Whether the target is heard, and whether it is found given a clear line of sight."""
    by_eye, in_sight, by_ear = _findings(meeting, scans, looks_per_tick, tick_ms)
    heard = uniform(word) < 1 - jnp.exp(-sum(by_ear)) if by_ear else jnp.bool(False)
    return heard, uniform(word) < 1 - jnp.exp(-(sum(by_ear) + by_eye + sum(in_sight)))


@formula
def _error_m(
    meeting: Encounter,
    scans: Scans,
    coverages: list[list[Coverage]],
    seen: Array,
    looks_per_tick: Array,
    tick_ms: Array,
) -> Float32[Array, ""]:
    """The error on each axis of the best of the sensors that had a fair part in a finding."""
    by_eye, in_sight, by_ear = _findings(meeting, scans, looks_per_tick, tick_ms)
    imagers, radars, microphones = coverages
    findings = [by_eye * within(meeting.distance2, each.reach) for each in meeting.imagers]
    findings = [each * seen for each in findings + in_sight] + by_ear
    sensors_ = imagers + radars + [each.coverage for each in scans.along_sight]
    sensors_ += microphones + [each.coverage for each in scans.through_ground]
    fair_part = _FAIR_PART * ((by_eye + sum(in_sight)) * seen + sum(by_ear))
    least: Array = jnp.ones_like(by_eye)
    for found, each in zip(findings, sensors_, strict=True):
        variance = (each.range_error_share**2 + (each.bearing_error_mrad / 1000) ** 2) / 2
        least = jnp.where(found > fair_part, jnp.minimum(least, variance), least)
    return narrow(jnp.sqrt(least) * meeting.range_m + 1e-3)
