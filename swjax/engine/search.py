"""Stage: every unit searches for the enemy.

Each observer finds each target at its own rate, independently of all other pairs. A pair's draw
is a hash, so a cheap upper bound on the chance settles nearly all pairs at once. The few draws
that fall under the bound get the exact formulas and a sight line. The bound decides nothing.
"""

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Int32, UInt32

from swjax.engine import (
    aggregation,
    arms,
    contacts,
    crew,
    exposure,
    findings,
    scanners,
    schedule,
    sensors,
    signals,
)
from swjax.engine.battle import NEVER_MS, NONE, RANK_BITS, milliseconds
from swjax.engine.detail_tables import BySensor
from swjax.engine.equipment import SENSOR_TABLES
from swjax.engine.exposure import Appearance
from swjax.engine.optics import Seeing
from swjax.engine.parameters import Model
from swjax.engine.search_bound import (
    SearchBound,
    group_bounds,
    highest_words,
    observer_bounds,
    under_bound,
)
from swjax.engine.sensors import within
from swjax.engine.state import LOW_BITS, Morale, Purpose, Side
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint, slot_of_key
from swjax.kernels import grid, pairwise, sight
from swjax.kernels.draws import halves, joined
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, log_steps, narrow, widen
from swjax.kernels.sight import HIDDEN
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import Combine

BySlot = Int32[Array, " slot"]

_NOT_A_TARGET = 1 << 30  # in a key, puts a sighting behind all those that could be shot at


class _Searcher(Record):
    word: UInt32[Array, " slot"]  # these two, here and below, are halves of pairs' words
    lasting_word: UInt32[Array, " slot"]
    looks: Float32[Array, " slot"]  # its time at its sights, over the time to find a plain target
    wants_within: list[BySlot]  # by class, the reach at which it would take on a new target
    passes_over: BySlot  # 1 if it ignores enemies just reported that it does not want


class _Sought(Record):
    word: UInt32[Array, " slot"]
    lasting_word: UInt32[Array, " slot"]
    just_reported: BySlot
    appearance: Appearance
    signs: BySlot | None


class _Inputs(Record):
    view: Viewpoint
    seeing: Seeing
    searchers: _Searcher
    sought: _Sought
    scan_ticks: dict[str, list[BySlot]] | None  # None if every sensor scans in every tick

    def by_eye(self) -> "_Inputs":
        """As if no unit had any sensor but imagers."""
        force, none = self.view.force, dict.fromkeys(SENSOR_TABLES[1:], ())
        force = force.replace(groups=force.groups.replace(**none))
        return self.replace(view=self.view.replace(force=force), scan_ticks=None)


class _Swept(Record):
    """The least keys of `_confirm`."""

    own: list[BySlot]
    enemy: BySlot
    tiles: Int32[Array, ""]


def search(view: Viewpoint, seeing: Seeing) -> tuple[Side, BySlot]:
    """Update the picture. Also returns the nearest target that each unit just found, or NONE."""
    view, seeing = lax.stop_gradient((view, seeing))  # no draw here is scored
    units, tally = view.side.units, view.side.tally
    exposures = None
    if view.world.has(System.SCHEDULE):
        exposures, scanned_tick = schedule.scans_due(view)
        units = units.replace(scanned_tick=scanned_tick)
    swept = _sweep_all(view, seeing, exposures)
    own_key, seen = swept.own[0], swept.enemy != grid.NO_KEY
    found, slot = own_key != grid.NO_KEY, slot_of_key(view.enemy_force.roster, own_key)
    units = units.replace(sighting=jnp.where(found, slot, units.sighting))
    if units.detail is not None:
        units = units.replace(detail=units.detail.replace(alerted=swept.own[1] == 0))
    low = tally.tiles_searched[1] + swept.tiles
    searched = jnp.stack([tally.tiles_searched[0] + (low >> LOW_BITS), low & (1 << LOW_BITS) - 1])
    side = view.side.replace(
        units=units,
        contacts=contacts.note_sightings(view, seen),
        first_detection_ms=jnp.minimum(
            view.side.first_detection_ms, jnp.where(found.any(), view.clock.now_ms, NEVER_MS)
        ),
        tally=tally.replace(tiles_searched=searched),
    )
    if side.tracks is not None:
        side = side.replace(tracks=side.tracks.replace(finding=jnp.where(seen, swept.enemy, 0)))
    return side, jnp.where(own_key < _NOT_A_TARGET, slot, NONE)


def _sweep_all(view: Viewpoint, seeing: Seeing, exposures: BySensor | None) -> _Swept:
    own, enemy = view.own(), view.enemy_units
    inputs = _Inputs(view, seeing, _searchers(view, own), _sought(view, seeing), None)
    looking = own.state.present & (own.state.morale < Morale.ROUTED) & view.clock.running
    looking &= ~aggregation.follows(own.state)
    scanning = [at != NONE for table in SENSOR_TABLES[1:] for at in getattr(own.group, table)]
    if exposures is not None:
        looks = inputs.searchers.looks * exposures.sights.astype(jnp.float32)
        inputs = inputs.replace(
            searchers=inputs.searchers.replace(looks=looks), scan_ticks=exposures.scanners
        )
        scanning = [each > 0 for table in SENSOR_TABLES[1:] for each in exposures.scanners[table]]
        looking &= arms.longest([exposures.sights > 0, *scanning])
    shows = enemy.present & ~aggregation.follows(enemy)
    sought = grid.tiled(grid.crowd_of(enemy.x, enemy.y, shows, inputs.sought), view.enemy_bins)
    if not scanning or looking.size <= grid.MOST_SLOTS_UNSORTED:
        return _sweep(inputs, looking, sought)

    # Few units have more than eyes, and the others need not pay for their formulas.
    scans = arms.longest(scanning)
    eyes = _sweep(inputs.by_eye(), looking & ~scans, sought)
    others = _sweep(inputs, looking & scans, sought)
    least: _Swept = jax.tree.map(jnp.minimum, eyes, others)
    return least.replace(tiles=eyes.tiles + others.tiles)


def _sweep(
    inputs: _Inputs,
    looking: Bool[Array, " slot"],
    sought: grid.Tiles,
) -> _Swept:
    view, world = inputs.view, inputs.view.world
    full_resolution_db, culling = world.model.detection.full_resolution_db, world.switches.culling
    seekers = grid.Few(looking, (inputs, group_bounds(view, inputs.seeing)), _seekers)
    pairs = grid.pair_tiles(grid.tiled(seekers, view.side.bins), sought, culling)
    tiles, screen = pairs.tile_pairs(), None
    if pairs.is_packed:
        others = sought.crowd()
        plainest = _plainest(others)
        pairs = pairwise.narrowed(pairs, _could_find, full_resolution_db, plainest, culling)
        tiles, screen = pairs.tile_pairs(), _is_not_masked
        with_words = (plainest, others.columns.word, others.columns.lasting_word)
        pairs = pairwise.narrowed(pairs, _could_be_lucky, full_resolution_db, with_words, culling)
    least: tuple[Combine, ...] = ("min",)
    combines = (least * (1 + world.has(System.TIERS)), least)
    own_keys, (enemy_key,) = pairwise.sift_pairs(
        pairs, _sieve, full_resolution_db, _confirm, inputs, combines, screen
    )
    return _Swept(own_keys, enemy_key, tiles)


class _Seeker(Record):
    """All that the pass over pairs reads of an observer."""

    word: UInt32[Array, " slot"]
    lasting_word: UInt32[Array, " slot"]
    wants_within2: BySlot  # the greatest of its reaches for a new target, squared
    passes_over: BySlot
    bound: SearchBound


def _seekers(arguments: tuple[_Inputs, SearchBound], *slots: Array) -> grid.Crowd:
    inputs, by_group = arguments
    own, searcher = inputs.view.own(*slots), row(inputs.searchers, *slots)
    scan_ticks = None
    if inputs.scan_ticks is not None:
        scan_ticks = row([at for t in SENSOR_TABLES[1:] for at in inputs.scan_ticks[t]], *slots)
    bound, reach = observer_bounds(by_group, own.roster.group, searcher.looks, scan_ticks)
    longest = arms.longest(searcher.wants_within)
    seeker = _Seeker(
        searcher.word, searcher.lasting_word, longest * abs(longest), searcher.passes_over, bound
    )
    return grid.Crowd(own.state.x, own.state.y, reach, seeker)


_Plainest = tuple[Appearance, Array | None]


def _plainest(tiles: grid.Crowd) -> _Plainest:
    """For each tile, the most that any of its units shows."""
    present, sought = tiles.reach != grid.ABSENT, tiles.columns
    look = jax.tree.map(lambda each: jnp.where(present, each, -1e3).max(1), sought.appearance)
    signs = None if sought.signs is None else jnp.bitwise_or.reduce(sought.signs * present, axis=1)
    return look, signs


def _could_find(
    full_resolution_db: Array, own: _Seeker, plainest: _Plainest, distance2: Array
) -> Bool[Array, " seeker"]:
    luckiest = jnp.zeros_like(own.word)
    return under_bound(full_resolution_db, own.bound, *plainest, distance2, (luckiest, luckiest))


def _could_be_lucky(
    full_resolution_db: Array, own: _Seeker, tile: tuple[_Plainest, Array, Array], distance2: Array
) -> Bool[Array, " seeker"]:
    """With the best case in a tile, but the real draws. Far off, few pairs of tiles pass."""
    plainest, *words = tile
    limits = settled(highest_words(full_resolution_db, own.bound, *plainest, distance2))
    scan, look, lasting = (each[None] for each in limits)
    draw, lasting_draw = (
        (joined(ours[None], theirs[:, None]) >> 8).astype(jnp.int32)
        for ours, theirs in zip((own.word, own.lasting_word), words, strict=True)
    )
    margin = jnp.maximum(draw - look, lasting_draw - lasting)
    return (jnp.minimum(margin, draw - scan) if own.bound.scans else margin).min(0) < 0


def _is_not_masked(
    inputs: _Inputs, own_slot: Array, enemy_slot: Array, _: Array
) -> Bool[Array, ""]:
    """Over the distances of a large battle, the ground rules out most pairs that pass the bound."""
    view, seeing = inputs.view, inputs.seeing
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
    looks = _looks_per_tick(view.world.model, own, readiness, view.world.tick_ms)
    (word, _), (lasting_word, _) = _halves(view, own)
    return _Searcher(
        word=word,
        lasting_word=lasting_word,
        looks=aggregation.for_the_party(own.state, looks),
        wants_within=wants_within,
        passes_over=(own.state.contact_ms != NEVER_MS).astype(jnp.int32),
    )


def _sought(view: Viewpoint, seeing: Seeing) -> _Sought:
    age_ms, enemy = view.clock.now_ms - view.side.contacts.seen_ms, view.enemy()
    fresh = age_ms < milliseconds(view.world.model.contacts.refresh_s)
    (_, word), (_, lasting_word) = _halves(view, enemy)
    conspicuity = aggregation.for_the_party(enemy.state, seeing.enemy.conspicuity)
    return _Sought(
        word=word,
        lasting_word=lasting_word,
        just_reported=(fresh & contacts.shared(view)).astype(jnp.int32),
        appearance=seeing.enemy.replace(conspicuity=conspicuity),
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
    full_resolution_db: Array, own: _Seeker, sought: _Sought, distance2: Array
) -> Bool[Array, "other seeker"]:
    words = joined(own.word, sought.word), joined(own.lasting_word, sought.lasting_word)
    possible = under_bound(
        full_resolution_db, own.bound, sought.appearance, sought.signs, distance2, words
    )
    is_news = own.passes_over & sought.just_reported == 0
    return possible & (is_news | (distance2 <= own.wants_within2))


def _effort(inputs: _Inputs, observer: Members, target: Members) -> findings.Effort:
    tick_ms, looks = inputs.view.world.tick_ms, take(inputs.searchers.looks, observer.slot)
    ticks = {table: [1] * len(getattr(observer.group, table)) for table in SENSOR_TABLES[1:]}
    return findings.Effort(
        aggregation.for_the_party(target.state, looks),
        jax.tree.map(
            lambda each: each * tick_ms,
            ticks if inputs.scan_ticks is None else row(inputs.scan_ticks, observer.slot),
        ),
    )


def _confirm(
    inputs: _Inputs, own_slot: Array, enemy_slot: Array, wanted: Array
) -> tuple[list[Array], list[Array]]:
    """A key for the observer, and one for the target: with tracks, the error of the finding.

    With tiers the observer gets a second key, which is 0 if the contact is a new one.
    """
    view, sought = inputs.view, inputs.sought
    world, observer, target = view.world, view.own(own_slot), view.enemy(enemy_slot)
    searcher, effort = row(inputs.searchers, own_slot), _effort(inputs, observer, target)
    meeting = sensors.encounter(view, inputs.seeing, observer, target)
    scans = scanners.scans(view, observer, target, meeting)
    word = joined(searcher.word, take(sought.word, enemy_slot))
    flat2 = exposure.squared_distance(observer.state, target.state)
    is_news = searcher.passes_over & take(sought.just_reported, enemy_slot) == 0
    wanted &= is_news | _wants(searcher, target.type.target_class, flat2)
    heard, found_if_clear = findings.outcomes(meeting, scans, word, effort)
    seen = exposure.showing(world, observer, target, wanted & found_if_clear) != HIDDEN
    found = seen | (heard & wanted)

    key = log_steps(meeting.distance2 | 1) << RANK_BITS | target.roster.rank
    is_target = seen & _wants(searcher, target.type.target_class, meeting.distance2)
    keys = [jnp.where(is_target, key, jnp.where(found, key | _NOT_A_TARGET, grid.NO_KEY))]
    if world.has(System.TIERS):
        keys.append(jnp.where(found & ~contacts.remembered(view, enemy_slot), 0, grid.NO_KEY))
    if not world.has(System.TRACKS):
        return keys, keys[:1]
    coverages = [
        [signals.coverage_of(world, table, at) for at in getattr(observer.group, table)]
        for table in ("imagers", "radars", "microphones")
    ]
    error_m = findings.error_m(meeting, scans, coverages, seen, effort)
    return keys, [jnp.where(found, lax.bitcast_convert_type(error_m, jnp.int32), grid.NO_KEY)]
