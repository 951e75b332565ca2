"""Soldiers before the first tick: each at his station, and facing its way."""

import jax.numpy as jnp

from swjax.engine.battle import LONG_AGO_MS, Force, World
from swjax.engine.ranks.tables import WHOLE, Bodies, Formations, Intent, Shots
from swjax.engine.state import Side, kept
from swjax.engine.systems import System
from swjax.kernels.formations import Shape
from swjax.kernels.precision import scaled
from swjax.kernels.tables import take

_AT_REST = (
    "step_x", "step_y", "pressure", "push_x", "push_y", "blocked_x", "blocked_y",
    "friends_between", "wounds", "down_until_ms",
)  # fmt: skip


def drawn_up(world: World, force: Force, side: Side) -> Side:
    units, files, shape = side.units, kept(force.support.files), force.support.tasks.shape[:, 0]
    zero, none = jnp.zeros_like(units.men), jnp.zeros_like(shape)
    intent = Intent(
        units.fine_x, units.fine_y, zero, zero, files.facing_x, files.facing_y, *[zero] * 3
    )
    shots = Shots(*[zero] * 9) if world.has(System.VOLLEYS) else None
    stamina = take(scaled(files.stamina, float(WHOLE)), force.roster.group)
    extent = jnp.where(shape == Shape.LINE, 0, WHOLE)
    return side.replace(
        units=units.replace(
            body=Bodies(
                **dict.fromkeys(_AT_REST, zero), stamina=stamina, intent=intent, shots=shots
            ),
            facing_x=files.facing_x,
            facing_y=files.facing_y,
            ready_ms=zero + LONG_AGO_MS,
        ),
        formations=Formations(files.fine_x, files.fine_y, files.heading, shape, extent, none, none),
    )
