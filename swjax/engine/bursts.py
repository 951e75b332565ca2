"""Stage: the rounds of both sides that have arrived burst among this side's units."""

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Int32

from swjax.engine import arms, exposure, gunnery, smoke, wounds
from swjax.engine.battle import NEVER_MS, NONE, World
from swjax.engine.effects import Effects, blow_on, credit_key
from swjax.engine.equipment import Ammunition, Flight, TargetClass, is_aircraft
from swjax.engine.gunnery import Aspect
from swjax.engine.parameters import Model
from swjax.engine.projectiles import Arrivals, on_the_map
from swjax.engine.state import Side, kept, to_steps
from swjax.engine.system_state import Rounds, RoundState
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.engine.wounds import Blow, Harm
from swjax.kernels import ballistics, grid, pairwise
from swjax.kernels.draws import Dice
from swjax.kernels.precision import formula, narrow, widen
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import unless_idle

ByBurst = Int32[Array, " burst"]

# A burst is felt out to this many deviations of its suppression, and of a target's extent.
_SUPPRESSION_REACH, _EXTENT_REACH = 3, 5


class _Bursts(Record):
    """The side's own lanes, and then the enemy's."""

    fine_x: ByBurst
    fine_y: ByBurst
    word: Array
    ammunition: ByBurst
    firer_rank: ByBurst  # NONE for the side's own
    victim: ByBurst  # the one unit that a burst in the air or under water can harm, or NONE


def burst(
    view: Viewpoint, suffered: Effects, own: Arrivals, enemy: Arrivals
) -> tuple[Side, Effects]:
    """A missile that is shot down before it arrives does nothing."""
    view = lax.stop_gradient(view)  # no draw here is scored
    rounds, theirs = kept(view.side.traces.rounds), kept(view.enemy_traces.rounds)
    landed = own.bursts_ms < enemy.shoots_down_ms
    shot_down = (enemy.shoots_down_ms != NEVER_MS) & ~landed
    traces = view.side.traces.replace(
        rounds=rounds.replace(state=jnp.where(shot_down, int(RoundState.SHOT_DOWN), rounds.state)),
        smoke_m2=smoke.fed(view, landed) if view.world.has(System.SMOKE) else None,
    )
    landing = jnp.concatenate(
        [
            landed & ~_is_off_the_surface(view.world, rounds, view.enemy()),
            enemy.bursts_ms < own.shoots_down_ms,
        ]
    )
    suffered = unless_idle(
        landing, lambda: suffered.plus(_effects(view, rounds, theirs, landing)), suffered
    )
    return view.side.replace(traces=traces), suffered


def _is_remote(target_class: Array) -> Bool[Array, "..."]:
    return is_aircraft(target_class) | (target_class == TargetClass.SUBMARINE)


def _is_off_the_surface(world: World, rounds: Rounds, targets: Members) -> Bool[Array, " lane"]:
    if not world.has(System.AIR | System.SEA):
        return jnp.zeros_like(rounds.intercepts)
    at_a_unit = (rounds.target >= 0) & ~rounds.intercepts
    remote = _is_remote(targets.type.target_class)
    return at_a_unit & take(remote, jnp.where(at_a_unit, rounds.target, 0))


def _effects(
    view: Viewpoint, own: Rounds, theirs: Rounds, landing: Bool[Array, " burst"]
) -> Effects:
    world, units, none = view.world, view.own(), jnp.full_like(own.target, NONE)
    ranks = take(view.enemy_force.roster.rank, view.enemy_force.support.lanes.owner)
    victims = jnp.where(_is_off_the_surface(world, theirs, units), theirs.target, NONE)
    bursts: _Bursts = jax.tree.map(
        lambda *halves: jnp.concatenate(halves),
        _Bursts(own.fine_x, own.fine_y, own.word, own.ammunition, none, none),
        _Bursts(theirs.fine_x, theirs.fine_y, theirs.word, theirs.ammunition, ranks, victims),
    )
    widest_m = _extent_m(world.model, units.type.men, units).max()
    felt_m = _felt_within_m(world.model, world.equipment.ammunition.lethal_area_m2, widest_m)
    reach = jnp.minimum(take(world.reach(felt_m), bursts.ammunition) + 2, grid.UNLIMITED_REACH)
    x, y = map(to_steps, on_the_map(world, bursts.fine_x, bursts.fine_y))
    pairs = grid.pair_up(
        grid.Crowd(x, y, jnp.where(landing, reach, grid.ABSENT), ()),
        grid.unsorted(landing.size),
        grid.crowd_of(units.state.x, units.state.y, units.state.present, ()),
        view.side.bins,
        world.switches.culling,
    )
    combines: pairwise.Combines = ((), ("add", "add", "add", "add", "add", "min"))
    _, (*harm, attention, credit) = pairwise.sift_pairs(
        pairs, _every_pair, (), _strike, (view, bursts), combines
    )
    return Effects(Harm(*harm), credit, under_fire=attention > 0)


def _every_pair(*_: object) -> bool:
    return True


@formula
def _extent_m(model: Model, men: Array, unit: Members) -> Float32[Array, "..."]:
    """The standard deviation, on each axis, of a squad's men or of a vehicle's deck."""
    squad_m2 = widen(men) * model.fire.area_per_man_m2
    deck_m2 = unit.signature.length_m * unit.signature.width_m
    area_m2 = jnp.where(unit.type.target_class == TargetClass.INFANTRY, squad_m2, deck_m2)
    return narrow(jnp.sqrt(area_m2 / (2 * jnp.pi)))


@formula
def _felt_within_m(model: Model, lethal_area_m2: Array, extent_m: Array) -> Float32[Array, "..."]:
    harms_m = jnp.sqrt(lethal_area_m2 / (2 * jnp.pi))
    spreads = jnp.maximum(_SUPPRESSION_REACH * model.bursts.suppression_reach, _EXTENT_REACH)
    return narrow(spreads * harms_m + _EXTENT_REACH * extent_m)


def _strike(
    inputs: tuple[Viewpoint, _Bursts], at: Array, slot: Array, wanted: Array
) -> tuple[list[Array], list[Array]]:
    view, bursts = inputs
    world, burst_, target = view.world, row(bursts, at), view.own(slot)
    ammunition = row(world.equipment.ammunition, burst_.ammunition)
    kind = row(world.equipment.projectiles, burst_.ammunition)
    dice = view.clock.dice(target.roster).apart(burst_.word)
    on_its_level = jnp.where(
        burst_.victim == NONE, ~_is_remote(target.type.target_class), burst_.victim == slot
    )
    harm, felt = _harm(
        world.model,
        target,
        ammunition,
        burst_,
        dice,
        # A shell comes down on the roof, which is as thin as the rear.
        facing=jnp.where(kind.flight == Flight.BALLISTIC, int(Aspect.REAR), int(Aspect.SIDE)),
        exposed=exposure.exposed_share(world, target),
        cover=exposure.area_under(world, target.state).cover,
        blow=blow_on(world, target, kind.warhead_kg),
        wanted=wanted & on_its_level,
        fine_per_m=world.fine_per_m,
        tick_ms=world.tick_ms,
    )
    hostile = burst_.firer_rank != NONE
    credit = jnp.where(hostile, credit_key(harm, burst_.firer_rank, dice), grid.NO_KEY)
    return [], [*jax.tree.leaves(harm), (felt & hostile).astype(jnp.int32), credit]


@formula
def _harm(
    model: Model,
    target: Members,
    round_: Ammunition,
    burst_: _Bursts,
    dice: Dice,
    *,
    facing: Array,
    exposed: Array,
    cover: Array,
    blow: Blow | None,
    wanted: Array,
    fine_per_m: Array,
    tick_ms: Array,
) -> tuple[Harm, Bool[Array, ""]]:
    """Fragments and a direct hit both follow Carleton's function, with areas of their own."""
    state, kind, shares = target.state, target.type.target_class, model.bursts
    miss_m2 = widen(burst_.fine_x - state.fine_x) ** 2 + widen(burst_.fine_y - state.fine_y) ** 2
    miss_m2 /= fine_per_m**2
    extent_m, on_foot = widen(_extent_m(model, state.men, target)), kind == TargetClass.INFANTRY
    felt = wanted & (miss_m2 < widen(_felt_within_m(model, round_.lethal_area_m2, extent_m)) ** 2)

    by_class = [shares.armour_share, shares.light_armour_share, shares.soft_vehicle_share, 1.0]
    frailty = jnp.where(kind <= TargetClass.INFANTRY, arms.pick(kind, by_class), 0.0)
    lethal_m2 = round_.lethal_area_m2 * frailty * exposed * (1 - cover)
    fragments = ballistics.carleton_chance(lethal_m2, miss_m2, extent_m**2 * on_foot)
    # Against an aircraft or a submarine, a burst within the lethal area is as good as a hit.
    struck_m2 = 2 * jnp.pi * extent_m**2 + round_.lethal_area_m2 * _is_remote(kind)
    gets_in = gunnery.perforation_chance(model.fire, round_, target.type, facing, round_.muzzle_m_s)
    direct = ballistics.carleton_chance(struck_m2, miss_m2) * gets_in * round_.lethality
    startling_m2 = round_.lethal_area_m2 * shares.suppression_reach**2 + 2 * jnp.pi * extent_m**2
    harm = wounds.draw_harm(
        model,
        target,
        dice,
        per_body=1 - (1 - fragments) * (1 - direct * (1 - cover) * ~on_foot),
        rounds=1.0,
        level=round_.suppression * ballistics.carleton_chance(startling_m2, miss_m2) * felt,
        blow=blow,
        wanted=felt,
        tick_ms=tick_ms,
    )
    return harm, felt
