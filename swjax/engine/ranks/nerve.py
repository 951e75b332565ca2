"""How the enemy weighs on men in ranks: by his numbers, his momentum and where he stands."""

import jax.numpy as jnp
from jax import Array

from swjax.engine import contacts
from swjax.engine.ranks.anatomy import Flags, Floats, Gauge, Ints, Soldiers, share
from swjax.engine.ranks.foes import along_and_across
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.ranks.tables import FACING, Formations
from swjax.engine.state import Morale, kept
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels import grid, pairwise
from swjax.kernels.formations import Shape
from swjax.kernels.precision import formula, narrow, narrowed, scaled, widen
from swjax.kernels.tables import row

_BEHIND_M = 2.0  # the unevenness of any line in a fight


def radii_felt(view: Viewpoint) -> tuple[Ints, Ints]:
    """Those of `model.morale`, widened enough for large bodies to have neighbours."""
    morale, gauge = view.world.model.morale, Gauge.of(view.world)
    nearby, about = (_widened(gauge, each) for each in (morale.nearby_m, morale.odds_radius_m))
    return view.world.reach(nearby), view.world.reach(about)


@formula
def _widened(gauge: Gauge, radius_m: float) -> Floats:
    return narrow(radius_m * jnp.sqrt(gauge.scale))


def enemies_felt(view: Viewpoint, due: Flags, radii: tuple[Ints, Ints]) -> list[Ints]:
    """Known enemies who are not running: men nearby, their weight about, and that on the flank.

    An enemy weighs as the root of his mass over one's own.
    """
    world, picture, men, enemy = (
        view.world,
        view.side.contacts,
        Soldiers.own(view),
        Soldiers.enemy(view),
    )
    units, intent, theirs = men.state, men.body.intent, enemy.state
    weights = [scaled(each, 1.0) for each in _weights(world.model.ranks, enemy)]
    threatens = contacts.remembered(view) & (theirs.morale < Morale.ROUTED)
    seen = (picture.x, picture.y, theirs.facing_x, theirs.facing_y, theirs.men, *weights)
    known = grid.crowd_of(picture.x, picture.y, threatens, seen)
    columns = (units.x, units.y, intent.front_x, intent.front_y)
    pairs = view.pair_with_enemy(view.seekers(due, jnp.maximum(*radii), columns), known)
    behind = world.reach(_BEHIND_M * kept(world.grain).scale) * FACING
    nearby, about, flanking = pairwise.reduce_pairs(pairs, _count, (*radii, behind), "add", 3)
    frames = row(kept(view.side.formations), men.unit.roster.group)
    return [nearby, *(scaled(each, 1.0) for each in _as_felt(men, frames, about, flanking))]


@formula
def _weights(model: Ranks, enemy: Soldiers) -> list[Floats]:
    """At rest, and at his measured speed."""
    weight = widen(enemy.state.men) * jnp.sqrt(enemy.kit.mass_kg)
    return narrowed(
        [weight, weight * (1 + widen(enemy.state.speed_cm_s) / (100 * model.dread_m_s))]
    )


@formula
def _as_felt(men: Soldiers, frame: Formations, about: Ints, flanking: Ints) -> list[Floats]:
    """A square has no flank, and nor has a man who is running."""
    open_share = 1 - share(frame.extent) * (frame.shape == Shape.SQUARE)
    open_share *= men.state.morale < Morale.ROUTED
    own_weight = jnp.sqrt(men.kit.mass_kg)
    return narrowed([widen(about) / own_weight, widen(flanking) * open_share / own_weight])


def _count(
    shared: tuple[Array, ...], own: tuple[Array, ...], enemy: tuple[Array, ...], distance2: Array
) -> list[Array]:
    """An enemy is on a man's flank if he is behind his front, and faces his way."""
    (nearby, about, behind), (x, y, facing_x, facing_y, men, at_rest, moving) = shared, enemy
    along, across = along_and_across(x - own[0], y - own[1], *own[2:])
    toward, aside = along_and_across(own[0] - x, own[1] - y, facing_x, facing_y)
    is_about, is_behind = distance2 <= about**2, -along > behind + (across >> 2)
    return [
        jnp.where(distance2 <= nearby**2, men, 0),
        jnp.where(is_about, moving, 0),
        jnp.where(is_about & is_behind & (2 * toward > aside), at_rest, 0),
    ]
