"""What the stages share: units of measure, and the size, strength and wounds of bodies."""

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Float32, Float64, Int32

from swjax.engine.battle import FINE_BITS, Force, World
from swjax.engine.equipment import Kits
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.ranks.tables import FACING, WHOLE, Bodies
from swjax.engine.state import Purpose, Units, kept
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels.draws import Dice
from swjax.kernels.grid import Bins
from swjax.kernels.precision import formula, scaled, widen
from swjax.kernels.tables import Record, row, take
from swjax.kernels.vectors import Vector

Real = Float64[Array, "..."]
Ints = Int32[Array, "..."]
Floats = Float32[Array, "..."]
Flags = Bool[Array, "..."]


class Gauge(Record):
    """Converts the state's integers to metres and seconds, inside a `formula`."""

    steps_per_m: Array
    tick_ms: Array
    scale: Array
    review_ticks: Array

    @classmethod
    def of(cls, world: World) -> "Gauge":
        grain = kept(world.grain)
        return cls(world.steps_per_m, world.tick_ms, grain.scale, grain.review_ticks)

    @property
    def fine_per_m(self) -> Real:
        return self.steps_per_m * (1 << FINE_BITS)

    @property
    def tick_s(self) -> Real:
        return widen(self.tick_ms) / 1000

    @property
    def review_s(self) -> Real:
        return widen(self.tick_ms * self.review_ticks) / 1000

    @property
    def step_per_m_s(self) -> Real:
        """Fine steps a tick, at 1 m/s."""
        return self.fine_per_m * self.tick_s

    def metres(self, fine_x: Ints, fine_y: Ints) -> Vector:
        return Vector.of(fine_x, fine_y) / self.fine_per_m

    def velocity(self, bodies: Bodies) -> Vector:
        return Vector.of(bodies.step_x, bodies.step_y) / self.step_per_m_s


def is_review(world: World, tick: Array) -> Flags:
    return tick % kept(world.grain).review_ticks == 0


def direction(x: Ints, y: Ints) -> Vector:
    """A stored direction, with length 1."""
    return Vector.of(x, y) / FACING


def share(stored: Ints) -> Real:
    return widen(stored) * (1 / WHOLE)


class Soldiers(Record):
    """Some bodies, or one, with their kit and their places in the ranks."""

    unit: Members
    kit: Kits
    crew: Ints  # men to a soldier, who may be a gun
    abreast: Floats
    spacing_m: Floats

    @classmethod
    def of(cls, world: World, force: Force, unit: Members) -> "Soldiers":
        files, group, kind = kept(force.support.files), unit.roster.group, unit.group.unit_type
        kit, crew = row((kept(world.equipment.kits), world.equipment.units.men), kind)
        return cls(unit, kit, crew, take(files.abreast, group), take(files.spacing_m, group))

    @classmethod
    def own(cls, view: Viewpoint, *slots: Array) -> "Soldiers":
        return cls.of(view.world, view.force, view.own(*slots))

    @classmethod
    def enemy(cls, view: Viewpoint, *slots: Array) -> "Soldiers":
        return cls.of(view.world, view.enemy_force, view.enemy(*slots))

    @property
    def state(self) -> Units:
        return self.unit.state

    @property
    def body(self) -> Bodies:
        return kept(self.unit.state.body)

    @property
    def radius_m(self) -> Array:
        return self.kit.radius_m * self.abreast

    @property
    def reach_m(self) -> Array:
        return jnp.maximum(*(each.reach_m for each in self.kit.melee))

    @property
    def depth(self) -> Real:
        """The ranks of soldiers that are left in a body. Use it inside a `formula`."""
        return widen(self.state.men) / (widen(self.crew) * self.abreast)

    def stands(self, now_ms: Array) -> Flags:
        return self.state.present & (self.body.down_until_ms <= now_ms)

    def radius(self, world: World) -> Ints:
        """In fine steps."""
        return scaled(self.radius_m, world.fine_per_m)


@formula
def vigour(model: Ranks, body: Bodies) -> Real:
    """1 when fresh."""
    return model.spent_vigour + (1 - model.spent_vigour) * share(body.stamina)


@formula
def crushed(model: Ranks, body: Bodies) -> Real:
    """From 0 to 1, by all the pushes that a body receives."""
    return jnp.minimum(widen(body.pressure) / (1000 * model.crush_m_s2), 1.0)


@formula
def wedged(model: Ranks, body: Bodies) -> Real:
    """From 0 to 1, by the pushes that cancel. A shove from one side leaves a man's arms free."""
    opposed = widen(body.pressure) - Vector.of(body.push_x, body.push_y).length
    return jnp.clip(opposed / (1000 * model.crush_m_s2), 0.0, 1.0)


@formula
def frontal(facing: Vector, toward: Vector) -> Real:
    """How far a direction lies in a man's front: wholly within 45 degrees, and not at all at 90."""
    return jnp.clip(1.4 * facing.dot(toward), 0.0, 1.0)


@formula
def wounds_of(hits: Ints, damage: Real, men: Ints, dice: Dice) -> Ints:
    """`damage` is the mean share of his health that a hit takes from a man, and is exponential.

    So he falls to 1 + 1 / damage hits on average, and a body of many men loses them at that rate.
    """
    luck = -jnp.log(dice.uniforms(Purpose.SEVERITY)[0])
    each = jnp.where(men > 1, damage / (1 + damage), jnp.minimum(damage * luck, 1.0))
    return dice.rounded(Purpose.WEAR, jnp.minimum(widen(hits) * each, widen(men)) * WHOLE)


def pooled[Tree](by_side: Tree) -> Tree:
    """Columns by [side, slot] as one crowd, for physics that takes no account of sides."""
    flat: Tree = jax.tree.map(jnp.ravel, by_side)
    return flat


def pooled_bins(bins: Bins) -> Bins:
    """The order of that crowd."""
    shift = jnp.array([[0], [bins.order.shape[1]]])
    return pooled(Bins(bins.order + shift, bins.place + shift))


def by_side[Tree](flat: Tree) -> Tree:
    """The inverse of `pooled`."""
    split: Tree = jax.tree.map(lambda column: column.reshape(2, -1), flat)
    return split
