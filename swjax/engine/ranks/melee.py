"""Stage: men strike at the foes within their reach."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Float32

from swjax.engine import crew
from swjax.engine.battle import FINE_BITS, NONE
from swjax.engine.equipment import Melee
from swjax.engine.parameters import Model
from swjax.engine.ranks import anatomy
from swjax.engine.ranks.anatomy import Flags, Gauge, Ints, Real, Soldiers, direction
from swjax.engine.ranks.foes import RANK_PARTS
from swjax.engine.ranks.injury import Blows, blame
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.state import Purpose, Side
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.draws import Dice
from swjax.kernels.fusion import settled
from swjax.kernels.grid import NO_KEY
from swjax.kernels.precision import formula, scaled, widen
from swjax.kernels.scoring import visit_scoring
from swjax.kernels.tables import Record, row, take
from swjax.kernels.vectors import Vector
from swjax.kernels.worklist import Item, Update

_EDGE_M = 0.2  # over which a weapon comes into reach, so that no centimetre decides a fight
_LEAST_RUSH_M_S = 1.0
_ARC_EDGE = 0.15  # the same for its arc, as a cosine


class Foe(Record):
    """What each man sees of the enemy that he has marked. Lengths are in fine steps."""

    is_there: Flags
    run_x: Ints
    run_y: Ints
    touching: Ints  # the distance at which their bodies would touch
    stride: Ints  # at least the enemy's last


def foe_of(view: Viewpoint) -> Foe:
    men, theirs = Soldiers.own(view), Soldiers.enemy(view)
    stride = abs(theirs.body.step_x) + abs(theirs.body.step_y)
    place = (theirs.state.fine_x, theirs.state.fine_y)
    columns = settled((theirs.state.present, *place, theirs.radius(view.world), stride))
    present, x, y, radius, stride = row(columns, jnp.maximum(men.state.sighting, 0))
    is_there = present & (men.state.sighting >= 0) & men.state.present
    runs = (x - men.state.fine_x, y - men.state.fine_y)
    return settled(Foe(is_there, *runs, radius + men.radius(view.world), stride))


def strike(view: Viewpoint, foe: Foe) -> tuple[Side, Blows, Float32[Array, ""]]:
    """Returns the side, its blows by enemy slot, and their log-chance.

    Blows at the weapon's own rate are drawn once a review, and those at a rush in every tick.
    """
    men, world = Soldiers.own(view), view.world
    units, body = men.state, men.body
    span = foe.touching + scaled(men.reach_m, world.fine_per_m)
    strides = foe.stride + abs(body.step_x) + abs(body.step_y)
    span = ((span + strides) >> FINE_BITS) + 2
    distance2 = (abs(foe.run_x) >> FINE_BITS) ** 2 + (abs(foe.run_y) >> FINE_BITS) ** 2
    fights = foe.is_there & (distance2 <= span**2) & (men.reach_m > 0)
    fights &= men.stands(view.clock.now_ms) & crew.is_fit(view, men.unit)
    zero = jnp.zeros_like(units.men)
    is_rush = strides > scaled(world.tick_ms * world.fine_per_m, _LEAST_RUSH_M_S / 1000)
    due = fights & (is_rush | anatomy.is_review(world, view.clock.tick))
    (wounds, credit), log_chance = visit_scoring(due, _strike, view, (zero, zero + NO_KEY))
    side = view.with_units(target=jnp.where(fights, units.sighting, NONE))
    return side, Blows(wounds, credit, zero), log_chance


def _strike(view: Viewpoint, item: Item) -> tuple[tuple[Update, Update], Array]:
    man = Soldiers.own(view, item.index)
    slot = jnp.maximum(take(view.side.units.sighting, item.index), 0)
    foe, dice = Soldiers.enemy(view, slot), view.clock.dice(man.unit.roster)
    stands, gauge = foe.stands(view.clock.now_ms), Gauge.of(view.world)
    flags = (stands, anatomy.is_review(view.world, view.clock.tick), item.wanted)
    wounds = _wounds(view.world.model, gauge, man, foe, dice, flags)
    credit = jnp.where(wounds > 0, blame(dice.word(Purpose.CREDIT), man.unit.roster.rank), NO_KEY)
    return (Update(slot, wounds, "add"), Update(slot, credit, "min")), dice.log_chance


@formula
def _wounds(
    model: Model, gauge: Gauge, man: Soldiers, foe: Soldiers, dice: Dice, flags: tuple[Flags, ...]
) -> Ints:
    """A man uses his first weapon where it can reach, and otherwise his second."""
    stands, is_review, wanted = flags
    ranks, own, theirs = model.ranks, man.state, foe.state
    run = gauge.metres(theirs.fine_x - own.fine_x, theirs.fine_y - own.fine_y)
    gap_m, toward = run.length - man.radius_m - foe.radius_m, run.unit
    closing_m_s = (gauge.velocity(man.body) - gauge.velocity(foe.body)).dot(toward).clip(0.0)
    facing, impact = (
        direction(own.facing_x, own.facing_y).dot(toward),
        ((closing_m_s - _LEAST_RUSH_M_S).clip(0.0) / ranks.impact_m_s) ** 2,
    )
    pace = anatomy.vigour(ranks, man.body) / crew.engagement_slowness(model, man.unit)

    blows, damage, free = 0 * gap_m, 0 * gap_m, jnp.ones_like(gap_m)
    for weapon in man.kit.melee:
        in_reach, run_onto = _in_reach(weapon, gap_m, closing_m_s * gauge.tick_s)
        in_arc = (facing - jnp.cos(jnp.radians(weapon.arc_deg) / 2)) / _ARC_EDGE + 1
        each = (
            in_reach * pace * is_review * gauge.review_s / weapon.interval_s
            + run_onto * impact / (1 + impact)
        )
        each *= free * in_arc.clip(0.0, 1.0) * _unobstructed(ranks, man, weapon.reach_m - gap_m)
        blows, free = blows + each, free * (1 - in_reach)
        damage += lax.stop_gradient(each) * weapon.damage

    chance = ranks.hit_chance * _undefended(ranks, foe, toward, stands) * (1 - foe.kit.armour)
    hits = dice.count(Purpose.DAMAGE, blows * chance, wanted)
    damage *= (1 + impact) / (foe.kit.health * (lax.stop_gradient(blows) + 1e-12))
    return anatomy.wounds_of(hits, damage, theirs.men, dice)


def _in_reach(weapon: Melee, gap_m: Real, closing_m: Real) -> tuple[Real, Real]:
    """Whether a foe is in the weapon's span, and the share of it that he crosses in this tick."""
    near, far = weapon.min_range_m, weapon.reach_m
    inside_m = jnp.minimum(far - gap_m, jnp.where(near > 0, gap_m - near, _EDGE_M))
    crossed_m = jnp.clip(gap_m, near, far) - jnp.clip(gap_m - closing_m, near, far)
    in_reach = jnp.where(far > 0, jnp.clip(inside_m / _EDGE_M, 0.0, 1.0), 0.0)
    return in_reach, crossed_m / (far - near + 1e-9)


def _unobstructed(model: Ranks, man: Soldiers, spare_m: Real) -> Real:
    """The soldiers of a body who strike, counting each by the share of his blows that get out.

    Each friend in his arc stops a share, and in a body of many each rank hinders the next.
    """
    passes = 1 - model.obstruction * (1 + anatomy.wedged(model, man.body)) / 2
    in_reach = 1 + spare_m.clip(0.0) / man.spacing_m
    ranks = jnp.minimum(man.depth, -jnp.expm1(jnp.log(passes) * in_reach) / (1 - passes))
    ranks = jnp.where(man.depth <= 1, man.depth, ranks)
    return (
        man.abreast
        * ranks
        * jnp.exp(jnp.log(passes) * widen(man.body.friends_between) / RANK_PARTS)
    )


def _undefended(model: Ranks, foe: Soldiers, toward: Vector, stands: Flags) -> Real:
    """Shields and evasion cover the front of a man who is on his feet."""
    facing = direction(foe.state.facing_x, foe.state.facing_y)
    guard = anatomy.frontal(facing, toward * -1.0) * stands
    agility = anatomy.vigour(model, foe.body) * (1 - anatomy.crushed(model, foe.body))
    return (1 - foe.kit.shield * guard) * (1 - foe.kit.evasion * guard * agility)
