"""Stage: a user's commander looks at its own side's picture, and directs units."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike
from jaxtyping import Bool, Float32, Int32

from swjax.engine import contacts
from swjax.engine.battle import FINE_BITS, NONE, Battle
from swjax.engine.rules import GroupName, name_of
from swjax.engine.state import LEVEL, Command, Fate, State, Units
from swjax.engine.viewpoint import Viewpoint, named, viewpoint_of
from swjax.kernels.draws import UnitId
from swjax.kernels.precision import scaled
from swjax.kernels.tables import Record, select

Flags = Bool[Array, " slot"]
Floats = Float32[Array, " slot"]
Wholes = Int32[Array, " slot"]


class OwnUnits(Record):
    """By slot. Slots that hold no unit are never `present`."""

    id: UnitId
    present: Flags
    lost: Flags
    x_m: Floats
    y_m: Floats
    start_x_m: Floats
    start_y_m: Floats
    target_class: Wholes
    men: Wholes
    morale: Wholes
    suppression: Floats
    has_target: Flags
    rounds: Wholes


class KnownEnemies(Record):
    """The contacts that have reached the whole side. Where not `known`, all else is zero."""

    known: Flags
    x_m: Floats
    y_m: Floats
    age_s: Floats
    firing: Flags
    target_class: Wholes


class Picture(Record):
    """All that a commander has to go on."""

    time_s: Float32[Array, ""]
    own: OwnUnits
    enemy: KnownEnemies
    memory: dict[str, Wholes]
    side: str = dataclasses.field(metadata={"static": True})
    groups: tuple[GroupName, ...] = dataclasses.field(metadata={"static": True})

    def in_group(self, *names: str) -> Flags:
        """The units of some of the side's groups."""
        return named(self.groups, self.own.id, self.side, names)


@dataclasses.dataclass(frozen=True)
class Commands:
    """For one tick. Each is one value for all units, or an array by slot.

    Units outside `where` follow the scenario's orders. The others make for (`x_m`, `y_m`), and
    stay where they are if that is NaN.
    """

    where: ArrayLike = True
    x_m: ArrayLike = math.nan
    y_m: ArrayLike = math.nan
    speed_m_s: ArrayLike = math.inf
    halt_to_fire: ArrayLike = True
    hold_fire: ArrayLike = False
    memory: Mapping[str, ArrayLike] = dataclasses.field(default_factory=dict)


def take_commands(battle: Battle, state: State) -> State:
    """Each commander sees the state as it stood before either gave an order."""
    rules, units = battle.rules, state.sides.units
    sides = list(dict.fromkeys(each.side for each in rules.groups))
    for side, commander in rules.commanders:
        at = sides.index(side)
        view = lax.stop_gradient(viewpoint_of(battle, state, at))
        commands = commander(_picture(view, side))
        if not isinstance(commands, Commands):
            raise TypeError(f"{name_of(commander)} must return swjax.Commands, not {commands!r}")
        if unknown := commands.memory.keys() - set(rules.memory):
            raise TypeError(f"{name_of(commander)} writes {min(unknown)!r}; name it in memory=")
        command, memory = _with_row((units.command, units.memory), at, _obeyed(view, commands))
        units = units.replace(command=command, memory=memory)
    return state.with_sides(state.sides.replace(units=units))


def _with_row(tables: Any, at: int, rows: Any) -> Any:
    return jax.tree.map(lambda table, row: table.at[at].set(row), tables, rows)


def _picture(view: Viewpoint, side: str) -> Picture:
    own, units, picture = view.own(), view.side.units, view.side.contacts
    known, m_per_step = contacts.shared(view), 1 / view.world.steps_per_m
    m_per_fine = m_per_step / (1 << FINE_BITS)
    enemy = KnownEnemies(
        known=known,
        x_m=picture.x * m_per_step,
        y_m=picture.y * m_per_step,
        age_s=(view.clock.now_ms - picture.seen_ms) / 1000,
        firing=picture.firing,
        target_class=view.enemy().type.target_class,
    )
    return Picture(
        time_s=view.clock.now_ms / 1000,
        own=OwnUnits(
            id=own.roster.id,
            present=units.present,
            lost=own.roster.real & (units.fate != Fate.NOT_LOST),
            x_m=units.fine_x * m_per_fine,
            y_m=units.fine_y * m_per_fine,
            start_x_m=own.roster.fine_x * m_per_fine,
            start_y_m=own.roster.fine_y * m_per_fine,
            target_class=own.type.target_class,
            men=units.men,
            morale=units.morale,
            suppression=units.suppression / LEVEL,
            has_target=units.target > NONE,
            rounds=jnp.stack(units.rounds).sum(0),
        ),
        enemy=select(known, enemy, jax.tree.map(jnp.zeros_like, enemy)),
        memory=dict(units.memory),
        side=side,
        groups=view.groups,
    )


def _obeyed(view: Viewpoint, commands: Commands) -> tuple[Command, dict[str, Array]]:
    units: Units = view.side.units

    def column(value: ArrayLike, dtype: Any = jnp.float32) -> Array:
        return jnp.broadcast_to(jnp.asarray(value).astype(dtype), units.men.shape)

    x_m, y_m, speed_m_s = map(column, (commands.x_m, commands.y_m, commands.speed_m_s))
    stays, scale = jnp.isnan(x_m) | jnp.isnan(y_m) | ~(speed_m_s > 0), view.world.steps_per_m
    command = Command(
        given=column(commands.where, bool) & units.present,
        x=jnp.where(stays, units.x, scaled(x_m, scale).clip(0, view.world.terrain.width)),
        y=jnp.where(stays, units.y, scaled(y_m, scale).clip(0, view.world.terrain.depth)),
        speed_cm_s=jnp.where(stays, 0, scaled(speed_m_s, 100.0)),
        halt_to_fire=column(commands.halt_to_fire, bool),
        hold_fire=column(commands.hold_fire, bool),
    )
    for name, value in commands.memory.items():
        if jnp.issubdtype(jnp.result_type(value), jnp.floating):
            raise TypeError(f"memory holds whole numbers; round {name!r} with .astype(int)")
    written = {name: column(value, jnp.int32) for name, value in commands.memory.items()}
    blank = jax.tree.map(jnp.zeros_like, command)
    return select(command.given, command, blank), units.memory | written
