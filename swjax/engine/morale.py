"""Stage: units take stock of their surroundings, and lose heart or rally.

Morale is a continuous-time Markov chain over five states. Its rates are held fixed from one
stock-taking to the next, and it is stepped exactly. Everything is counted in men.
"""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Float32, Float64, Int32

from swjax.engine import contacts, crew, schedule
from swjax.engine.battle import milliseconds
from swjax.engine.equipment import is_on_land
from swjax.engine.parameters import Model
from swjax.engine.ranks import nerve
from swjax.engine.state import LEVEL, SHOCK_PER_MAN, Morale, Purpose, Side
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import grid, markov, pairwise
from swjax.kernels.draws import Dice
from swjax.kernels.precision import formula, widen
from swjax.kernels.scoring import visit_scoring
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import Item, Update, unless_idle

BySlot = Int32[Array, " slot"]


class Surroundings(Record):
    """Men round a unit, itself included. The enemy's are those that its side knows of."""

    friends_nearby: BySlot
    shock_nearby: BySlot
    running_nearby: BySlot  # other than its own
    friends_about: BySlot  # counted in full only where there are enemies to weigh them against
    enemies_nearby: BySlot
    enemies_about: BySlot
    enemies_flanking: BySlot | None = None  # of men in ranks


def update_morale(view: Viewpoint) -> tuple[Side, Float32[Array, ""]]:
    """Returns the side, and the log-chance of its changes of morale."""
    units = view.side.units
    interval_ms = milliseconds(view.world.model.morale.interval_s)
    elapsed_ms = view.clock.periods_ending(interval_ms) * interval_ms
    due, spans_ms = units.present & (elapsed_ms > 0), jnp.full_like(units.men, elapsed_ms)
    if units.detail is not None:
        span_ms = schedule.tier_ticks(view.world, units) * view.world.tick_ms
        every = jnp.maximum(span_ms // jnp.maximum(interval_ms, view.world.tick_ms), 1)
        number = view.clock.end_ms // jnp.maximum(interval_ms, view.world.tick_ms)
        spans_ms *= schedule.due(units, number, every)
        due &= spans_ms > 0

    def take_stock() -> tuple[BySlot, Float32[Array, ""]]:
        around = _survey(lax.stop_gradient(view), due)
        troubles = units.morale + units.suppression + around.shock_nearby + around.running_nearby
        if around.enemies_flanking is not None:
            troubles += around.enemies_flanking
        uneasy = (troubles > 0) | (around.enemies_about > around.friends_about)
        return visit_scoring(due & uneasy, _take_stock, (view, around, spans_ms), units.morale)

    morale, log_chance = unless_idle(elapsed_ms > 0, take_stock, (units.morale, jnp.float32(0)))
    abandoned = units.immobile & (morale == Morale.ROUTED)
    gives_up = units.present & ((morale == Morale.SURRENDERED) | abandoned)
    side = view.with_units(
        morale=morale,
        present=units.present & ~gives_up,
        shock=units.shock + jnp.where(gives_up & ~units.immobile, units.men * SHOCK_PER_MAN, 0),
    )
    return side, log_chance


def _survey(view: Viewpoint, due: Array) -> Surroundings:
    world, units, picture = view.world, view.side.units, view.side.contacts
    if units.body is None:
        morale = world.model.morale
        radii = (world.reach(morale.nearby_m), world.reach(morale.odds_radius_m))
        known = grid.crowd_of(picture.x, picture.y, contacts.shared(view), view.enemy().type.men)
        pairs = view.pair_with_enemy(view.seekers(due, jnp.maximum(*radii), ()), known)
        enemies = pairwise.reduce_pairs(pairs, _count_foes, radii, "add", 2)
    else:
        radii = nerve.radii_felt(view)
        enemies = nerve.enemies_felt(view, due, radii)

    men = jnp.where(units.present, units.men, 0)
    running = jnp.where(units.morale == Morale.ROUTED, men, 0)
    felt = units.present | (units.shock > 0)
    friends = grid.crowd_of(units.x, units.y, felt, (men, units.shock, running))
    seekers = view.seekers(due, jnp.where(enemies[1] > 0, jnp.maximum(*radii), radii[0]), ())
    pairs = grid.pair_up(seekers, view.side.bins, friends, view.side.bins, world.switches.culling)
    nearby, shock, all_running, about = pairwise.reduce_pairs(
        pairs, _count_friends, radii, "add", 4
    )
    return Surroundings(nearby, shock, all_running - running, about, *enemies)


def _count_friends(
    radii: tuple[Array, Array], _: tuple[()], friend: tuple[Array, ...], distance2: Array
) -> list[Array]:
    (nearby, about), (men, _shock, running) = (distance2 <= radius**2 for radius in radii), friend
    return [*(jnp.where(nearby, each, 0) for each in friend), jnp.where(about, men - running, 0)]


def _count_foes(
    radii: tuple[Array, Array], _: tuple[()], men: Array, distance2: Array
) -> list[Array]:
    return [jnp.where(distance2 <= radius**2, men, 0) for radius in radii]


def _take_stock(inputs: tuple[Viewpoint, Surroundings, Array], item: Item) -> tuple[Update, Array]:
    view, around, spans_ms = inputs
    unit, elapsed_ms = view.own(item.index), take(spans_ms, item.index)
    dice = view.clock.dice(unit.roster)
    morale = _next_morale(
        view.world.model, unit, row(around, item.index), elapsed_ms, dice, item.wanted
    )
    return Update(item.index, morale), dice.log_chance


def _share(part: Array, whole: Array) -> Float64[Array, "..."]:
    return widen(part) / widen(jnp.maximum(whole, 1))


@formula
def stress(model: Model, unit: Members, around: Surroundings) -> Float64[Array, "..."]:
    """The weighted sum of four shares, each from 0 to 1, and of a fifth for men in ranks."""
    weights, suppression = model.morale, unit.state.suppression
    losses = _share(
        around.shock_nearby, around.shock_nearby + around.friends_nearby * SHOCK_PER_MAN
    )
    odds = _share(
        jnp.maximum(around.enemies_about - around.friends_about, 0),
        around.enemies_about + around.friends_about,
    )
    total = (
        weights.loss_weight * losses
        + weights.suppression_weight * _share(suppression, suppression + LEVEL)
        + weights.odds_weight * odds
        + weights.contagion_weight * _share(around.running_nearby, around.friends_nearby)
    )
    if (flanking := around.enemies_flanking) is None:
        return total
    return total + model.ranks.flank_weight * _share(flanking, flanking + around.friends_about) ** 2


@formula
def _next_morale(
    model: Model, unit: Members, around: Surroundings, elapsed_ms: Array, dice: Dice, wanted: Array
) -> Int32[Array, ""]:
    rates, strain = model.morale, stress(model, unit, around) ** 2
    frailty = crew.grade_factor(model.crew.break_rate_ratio, unit.group.cohesion)
    worsening, rallying = strain * frailty, 1 / ((1 + strain) * jnp.sqrt(frailty))
    overrun = _share(around.enemies_nearby, around.enemies_nearby + around.friends_nearby)
    overrun *= is_on_land(unit.type.target_class)  # nobody else can be taken prisoner
    per_min = {
        (Morale.STEADY, Morale.SHAKEN): rates.shake_per_min * worsening,
        (Morale.SHAKEN, Morale.BROKEN): rates.break_per_min * worsening,
        (Morale.BROKEN, Morale.ROUTED): rates.rout_per_min * worsening,
        (Morale.BROKEN, Morale.SURRENDERED): rates.surrender_per_min * overrun,
        (Morale.ROUTED, Morale.SURRENDERED): rates.surrender_per_min * overrun,
        (Morale.SHAKEN, Morale.STEADY): rates.rally_per_min * rallying,
        (Morale.BROKEN, Morale.SHAKEN): rates.rally_per_min * rallying,
        (Morale.ROUTED, Morale.BROKEN): rates.routed_rally_per_min * rallying,
    }
    most = markov.MAX_JUMPS_PER_STEP / 3  # no state has more than three ways out
    expected = {
        (int(source), int(destination)): jnp.minimum(rate * widen(elapsed_ms) / 60_000, most)
        for (source, destination), rate in per_min.items()
    }
    chances = markov.transition_chances(unit.state.morale, expected, len(Morale))
    return dice.choice(Purpose.MORALE, chances, wanted)
