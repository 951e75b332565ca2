"""Choosing among contacts for what reaches beyond one's own sight: launchers, and pursuit."""

import functools
from collections.abc import Callable

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32, UInt32

from swjax.engine import arms, contacts
from swjax.engine.battle import NONE, RANK_BITS, Load, World
from swjax.engine.equipment import UNSUITABLE, Sign
from swjax.engine.parameters import Targeting
from swjax.engine.sensors import within
from swjax.engine.viewpoint import Members, Viewpoint, slot_of_key
from swjax.kernels import grid, pairwise
from swjax.kernels.draws import pair_word
from swjax.kernels.fusion import settled
from swjax.kernels.precision import log_steps
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import unless_idle

BySlot = Int32[Array, " slot"]
Ints = Int32[Array, "..."]

_KINDS = Sign.ARTILLERY + 1
_PLACE_BITS = 9  # of a key, for the distance
_WISH_BITS = 16  # in a wish, the reach stands below the preference


class Wishes(Record):
    """What units want to engage, for each `TargetClass` and `Sign`."""

    reach: list[Ints]  # -1 if they do not
    preference: list[Ints]
    nearest: Ints


class _Chooser(Record):
    word: UInt32[Array, " slot"]
    wishes: list[BySlot]
    nearest: BySlot
    sighting: BySlot
    held: BySlot
    at_random: BySlot


class _Candidate(Record):
    word: UInt32[Array, " slot"]
    target_class: BySlot
    emitter: BySlot
    artillery: BySlot
    slot: BySlot
    rank: BySlot
    shared: BySlot


def launch_reach(world: World, unit: Members, load: Load) -> tuple[Ints, Ints]:
    """The least and the greatest distance at which a unit launches a load."""
    ammunition = row(world.equipment.ammunition, load.ammunition)
    longest_m = jnp.minimum(ammunition.max_range_m, unit.group.engage_within_m)
    return world.reach(ammunition.min_range_m), world.reach(longest_m)


def preferences(world: World, load: Load) -> tuple[Ints, ...]:
    """Of a load that flies, for each class and sign."""
    return row(world.equipment.projectiles.preference, load.ammunition)


def wishes(view: Viewpoint, units: Members) -> Wishes:
    """From the rounds that fly, of which units have any left."""
    world, none = view.world, jnp.full_like(units.roster.group, -1)
    reach, liking, nearest = (
        [none] * _KINDS,
        [none + UNSUITABLE] * _KINDS,
        none + grid.UNLIMITED_REACH,
    )
    for load, rounds in zip(units.group.loads, units.state.rounds, strict=True):
        (least, longest), by_kind = settled(
            (launch_reach(world, units, load), preferences(world, load))
        )
        for kind, preference in enumerate(by_kind):
            suits = (rounds > 0) & (preference != UNSUITABLE)
            reach[kind] = jnp.where(suits, jnp.maximum(reach[kind], longest), reach[kind])
            liking[kind] = jnp.where(suits, jnp.minimum(liking[kind], preference), liking[kind])
            nearest = jnp.where(suits, jnp.minimum(nearest, least), nearest)
    return Wishes(reach, liking, nearest)


def known_signs(view: Viewpoint, enemy: Members) -> tuple[Bool[Array, "..."], Bool[Array, "..."]]:
    """Whether contacts were emitting when last measured, and whether they are artillery."""
    tracks, artillery = view.side.tracks, enemy.role(view.enemy_force).artillery
    return jnp.zeros_like(artillery) if tracks is None else take(
        tracks.emitting, enemy.slot
    ), artillery


def choose(
    view: Viewpoint,
    choosing: Bool[Array, " slot"],
    wish: Callable[[Viewpoint, Members], Wishes],
    purpose: int,
    *,
    held: BySlot,
    at_random: Bool[Array, " slot"],
    passed_over: Bool[Array, " slot"],
) -> BySlot:
    """The known contact that each unit prefers, and among equals a near one; or NONE."""
    available = contacts.remembered(view) & ~passed_over

    def best() -> BySlot:
        choosers = functools.partial(_choosers, wish, purpose)
        pairs = view.pair_with_enemy(
            grid.Few(choosing, (view, held, at_random), choosers),
            grid.Few(available, (view, contacts.shared(view)), _candidates),
        )
        (key,) = pairwise.reduce_pairs(pairs, _choice_key, view.world.model.targeting, "min")
        return slot_of_key(view.enemy_force.roster, key)

    return unless_idle(
        choosing.any() & available.any(), best, jnp.full(choosing.size, NONE, jnp.int32)
    )


def _choosers(
    wish: Callable[[Viewpoint, Members], Wishes],
    purpose: int,
    inputs: tuple[Viewpoint, BySlot, Array],
    *slots: Array,
) -> grid.Crowd:
    view, held, at_random = inputs
    own, kinds = view.own(*slots), [*range(view.world.classes), Sign.EMITTER, Sign.ARTILLERY]
    wanted = wish(view, own)
    chooser = _Chooser(
        word=view.clock.dice(own.roster).word(purpose),
        wishes=[wanted.preference[at] << _WISH_BITS | wanted.reach[at] + 1 for at in kinds],
        nearest=wanted.nearest,
        sighting=own.state.sighting,
        held=take(held, *slots),
        at_random=take(at_random, *slots).astype(jnp.int32),
    )
    reach = arms.longest([wanted.reach[at] for at in kinds])
    return grid.Crowd(own.state.x, own.state.y, reach, chooser)


def _candidates(inputs: tuple[Viewpoint, Array], *slots: Array) -> grid.Crowd:
    view, shared = inputs
    picture, enemy = row(view.side.contacts, *slots), view.enemy(*slots)
    emitter, artillery = known_signs(view, enemy)
    candidate = _Candidate(
        word=enemy.state.lasting_word,
        target_class=enemy.type.target_class,
        emitter=emitter.astype(jnp.int32),
        artillery=artillery.astype(jnp.int32),
        slot=enemy.slot,
        rank=enemy.roster.rank,
        shared=take(shared, *slots).astype(jnp.int32),
    )
    return grid.Crowd(picture.x, picture.y, jnp.zeros_like(picture.x), candidate)


def _choice_key(
    factors: Targeting, chooser: _Chooser, candidate: _Candidate, distance2: Array
) -> list[Array]:
    *by_class, for_emitters, for_artillery = chooser.wishes
    preference: Ints = jnp.int32(UNSUITABLE)
    for applies, wish in (
        (True, arms.pick(candidate.target_class, by_class)),
        (candidate.emitter > 0, for_emitters),
        (candidate.artillery > 0, for_artillery),
    ):
        suits = applies & within(distance2, (wish & (1 << _WISH_BITS) - 1) - 1)
        preference = jnp.where(suits, jnp.minimum(preference, wish >> _WISH_BITS), preference)
    luck = (pair_word(chooser.word, candidate.word) >> 20).astype(jnp.int32)
    scatter = log_steps(factors.scatter_factor * factors.scatter_factor)
    handicap = jnp.where(candidate.slot == chooser.held, 0, scatter + ((luck * scatter) >> 12))
    place = jnp.minimum((log_steps(distance2 | 1) + handicap) >> 3, (1 << _PLACE_BITS) - 1)
    score = jnp.where(chooser.at_random > 0, luck, preference << _PLACE_BITS | place)
    known = (candidate.shared > 0) | (candidate.slot == chooser.sighting)
    fits = known & (preference != UNSUITABLE) & (distance2 >= chooser.nearest**2)
    return [jnp.where(fits, score << RANK_BITS | candidate.rank, grid.NO_KEY)]
