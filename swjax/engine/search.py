"""Stage: every unit searches for the enemy.

Each observer finds each target at its own rate, independently of all other pairs. A pair's draw
is a hash, so a cheap upper bound on the chance settles nearly all pairs at once. The few draws
that fall under the bound get the exact formulas and a sight line. The bound decides nothing.
"""

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Int32, UInt32

from swjax.engine import arms, contacts, crew, exposure, findings, scanners, sensors, signals
from swjax.engine.battle import NEVER_MS, NONE, RANK_BITS, milliseconds
from swjax.engine.equipment import SENSOR_TABLES
from swjax.engine.exposure import Appearance
from swjax.engine.optics import Seeing
from swjax.engine.parameters import Model
from swjax.engine.search_bound import SearchBound, observer_bounds, under_bound
from swjax.engine.sensors import within
from swjax.engine.state import Morale, Purpose, Side
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import grid, sight
from swjax.kernels.draws import halves, joined
from swjax.kernels.precision import formula, log_steps, narrow, widen
from swjax.kernels.sight import HIDDEN
from swjax.kernels.tables import Record, row, take

BySlot = Int32[Array, " slot"]

_NOT_A_TARGET = 1 << 30  # in a key, puts a sighting behind all those that could be shot at


class _Searcher(Record):
    word: UInt32[Array, " slot"]  # these two, here and below, are halves of pairs' words
    lasting_word: UInt32[Array, " slot"]
    looks_per_tick: Float32[Array, " slot"]  # the tick over the time to find a plain target
    wants_within: list[BySlot]  # by class, the reach at which it would take on a new target
    wants_any_within2: BySlot  # the greatest of those, squared
    passes_over: BySlot  # 1 if it ignores enemies just reported that it does not want


class _Sought(Record):
    word: UInt32[Array, " slot"]
    lasting_word: UInt32[Array, " slot"]
    just_reported: BySlot
    appearance: Appearance
    signs: BySlot | None


_Inputs = tuple[Viewpoint, Seeing, _Searcher, _Sought]


def search(view: Viewpoint, seeing: Seeing) -> tuple[Side, BySlot]:
    """Update the picture. Also returns the nearest target that each unit just found, or NONE."""
    view, seeing = lax.stop_gradient((view, seeing))  # no draw here is scored
    own, enemy = view.own(), view.enemy()
    searchers, sought = _searchers(view, own), _sought(view, seeing, enemy)
    looking = own.state.present & (own.state.morale < Morale.ROUTED) & view.clock.running
    places = [at for table in SENSOR_TABLES[1:] for at in getattr(own.group, table)]
    if places and looking.size > grid.MOST_SLOTS_UNSORTED:
        # Few units have more than eyes, and the others need not pay for their formulas.
        scans = arms.longest(places) != NONE
        groups = view.force.groups.replace(**dict.fromkeys(SENSOR_TABLES[1:], ()))
        by_eye = view.replace(force=view.force.replace(groups=groups))
        own_key, enemy_key = map(
            jnp.minimum,
            _sweep(by_eye, seeing, searchers, sought, looking & ~scans, None),
            _sweep(view, seeing, searchers, sought, looking & scans, _is_not_masked),
        )
    else:
        own_key, enemy_key = _sweep(view, seeing, searchers, sought, looking, None)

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


def _sweep(
    view: Viewpoint,
    seeing: Seeing,
    searchers: _Searcher,
    sought: _Sought,
    looking: Bool[Array, " slot"],
    screen: grid.Screen | None,
) -> tuple[BySlot, BySlot]:
    """The least key of `_confirm` for each unit that is looking, and for each enemy."""
    bound, reach = observer_bounds(view, seeing, searchers.looks_per_tick)
    enemy, full_resolution_db = view.enemy_units, view.world.model.detection.full_resolution_db
    pairs = view.pair_with_enemy(
        view.seekers(looking, reach, (searchers, bound)),
        grid.crowd_of(enemy.x, enemy.y, enemy.present, sought),
    )
    if looking.size > grid.MOST_SLOTS_UNSORTED:
        fewer = grid.narrowed(pairs, _could_find, full_resolution_db, _plainest(pairs.others))
        pairs = pairs._replace(near=fewer.near | ~view.world.culling)
    (own_key,), (enemy_key,) = grid.sift_pairs(
        pairs,
        _sieve,
        full_resolution_db,
        _confirm,
        (view, seeing, searchers, sought),
        screen=screen,
    )
    return own_key, enemy_key


def _plainest(tiles: grid.Crowd) -> tuple[Appearance, Array | None]:
    """For each tile, the most that any of its units shows."""
    present, sought = tiles.reach != grid.ABSENT, tiles.columns
    look = jax.tree.map(lambda each: jnp.where(present, each, -1e3).max(1), sought.appearance)
    signs = None if sought.signs is None else jnp.bitwise_or.reduce(sought.signs * present, axis=1)
    return look, signs


def _could_find(
    full_resolution_db: Array,
    own: tuple[_Searcher, SearchBound],
    plainest: tuple[Appearance, Array | None],
    distance2: Array,
) -> Bool[Array, " seeker"]:
    luckiest = jnp.zeros_like(own[0].word)
    with jax.named_scope("search_bound"):
        return under_bound(full_resolution_db, own[1], *plainest, distance2, (luckiest, luckiest))


def _is_not_masked(
    inputs: _Inputs, own_slot: Array, enemy_slot: Array, _: Array
) -> Bool[Array, ""]:
    """A radar would find nearly all in its reach, so the ground rules most of them out."""
    view, seeing, *_rest = inputs
    world, observer, target = view.world, view.own(own_slot), view.enemy(enemy_slot)
    line = exposure.sight_line(world, observer, target)
    could_find = ~sight.is_plainly_hidden(world.terrain.ground, line)
    distance2 = exposure.squared_distance(observer.state, target.state)
    for table in ("microphones", "sonars", "locators"):
        for at in getattr(observer.group, table):
            in_reach = within(
                distance2, sensors.sensor_reach(world, getattr(world.equipment, table), at)
            )
            if seeing.signs is not None:
                in_reach &= (
                    signals.coverage_of(world, table, at).finds & take(seeing.signs, enemy_slot)
                    != 0
                )
            could_find |= in_reach
    return could_find


def slot_of_key(view: Viewpoint, key: Int32[Array, "..."]) -> Int32[Array, "..."]:
    """The enemy slot that a key names in its low bits, or NONE for NO_KEY."""
    rank = jnp.where(key == grid.NO_KEY, 0, key & ((1 << RANK_BITS) - 1))
    return jnp.where(key == grid.NO_KEY, NONE, take(view.enemy_force.roster.slot_of_rank, rank))


def _halves(view: Viewpoint, units: Members) -> list[tuple[Array, Array]]:
    words = view.clock.dice(units.roster).word(Purpose.SEARCH), units.state.lasting_word
    return [halves(word, word) for word in words]


def _searchers(view: Viewpoint, own: Members) -> _Searcher:
    """Crews pass over enemies that the side has just reported, unless they want one to shoot at.

    A group that has not met the enemy yet passes over nobody.
    """
    readiness = crew.readiness(view, own)
    idle = crew.will_fight(view, own) & (own.state.target < 0)
    wants_within = [jnp.where(idle, reach, -1) for reach in arms.reach_by_class(view.world, own)]
    longest = arms.longest(wants_within)
    (word, _), (lasting_word, _) = _halves(view, own)
    return _Searcher(
        word=word,
        lasting_word=lasting_word,
        looks_per_tick=_looks_per_tick(view.world.model, own, readiness, view.world.tick_ms),
        wants_within=wants_within,
        wants_any_within2=longest * abs(longest),
        passes_over=(own.state.contact_ms != NEVER_MS).astype(jnp.int32),
    )


def _sought(view: Viewpoint, seeing: Seeing, enemy: Members) -> _Sought:
    age_ms = view.clock.now_ms - view.side.contacts.seen_ms
    fresh = age_ms < milliseconds(view.world.model.contacts.refresh_s)
    (_, word), (_, lasting_word) = _halves(view, enemy)
    return _Sought(
        word=word,
        lasting_word=lasting_word,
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
        joined(searcher.word, sought.word),
        joined(searcher.lasting_word, sought.lasting_word),
    )
    with jax.named_scope("search_bound"):
        possible = under_bound(
            full_resolution_db, bound, sought.appearance, sought.signs, distance2, words
        )
    is_news = searcher.passes_over & sought.just_reported == 0
    return possible & (is_news | (distance2 <= searcher.wants_any_within2))


def _confirm(
    inputs: _Inputs, own_slot: Array, enemy_slot: Array, wanted: Array
) -> tuple[list[Array], list[Array]]:
    """A key for the observer, and one for the target: with tracks, the error of the finding."""
    view, seeing, searchers, sought = inputs
    world, observer, target = view.world, view.own(own_slot), view.enemy(enemy_slot)
    searcher = row(searchers, own_slot)
    meeting = sensors.encounter(view, seeing, observer, target)
    scans = scanners.scans(view, observer, target, meeting)
    word = joined(searcher.word, take(sought.word, enemy_slot))
    flat2 = exposure.squared_distance(observer.state, target.state)
    is_news = searcher.passes_over & take(sought.just_reported, enemy_slot) == 0
    wanted &= is_news | _wants(searcher, target.type.target_class, flat2)
    heard, found_if_clear = findings.outcomes(
        meeting, scans, word, searcher.looks_per_tick, world.tick_ms
    )
    seen = exposure.showing(world, observer, target, wanted & found_if_clear) != HIDDEN
    heard &= wanted

    key = log_steps(meeting.distance2 | 1) << RANK_BITS | target.roster.rank
    is_target = seen & _wants(searcher, target.type.target_class, meeting.distance2)
    key = jnp.where(is_target, key, jnp.where(seen | heard, key | _NOT_A_TARGET, grid.NO_KEY))
    if not world.has(System.TRACKS):
        return [key], [key]
    coverages = [
        [signals.coverage_of(world, table, at) for at in getattr(observer.group, table)]
        for table in ("imagers", "radars", "microphones")
    ]
    error_m = findings.error_m(
        meeting, scans, coverages, seen, searcher.looks_per_tick, world.tick_ms
    )
    return [key], [
        jnp.where(seen | heard, lax.bitcast_convert_type(error_m, jnp.int32), grid.NO_KEY)
    ]
