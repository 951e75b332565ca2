"""The opening state of the optional systems."""

import dataclasses
from typing import Any

import jax.numpy as jnp

from swjax.engine.battle import LONG_AGO_MS, NONE, Force, World, milliseconds
from swjax.engine.detail_tables import NO_BUDGET, Aggregate, BySensor, Count, Detail, Workload
from swjax.engine.equipment import SENSOR_TABLES, is_aircraft
from swjax.engine.state import STRENGTH_SAMPLES, Side, Units
from swjax.engine.system_state import (
    Discipline,
    Errand,
    Mission,
    Passage,
    Phase,
    Rounds,
    Sortie,
    Stores,
    Traces,
    Tracks,
)
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, members
from swjax.kernels.precision import scaled


def fitted_out(world: World, force: Force, side: Side) -> Side:
    """A side with the parts that its battle's systems keep."""
    units, support = side.units, force.support
    own = members(world, force, units)
    role, zero, no = own.role(force), jnp.zeros_like(units.men), jnp.zeros_like(units.present)
    awaited = units.present & (role.arrives_s > 0) & ~is_aircraft(own.type.target_class)
    stores_kg = scaled(own.platform(world).stores_kg, role.stores_share) * units.present
    unscanned = {t: [zero + NONE] * len(getattr(force.groups, t)) for t in SENSOR_TABLES[1:]}
    columns = {
        "received": (System.SUPPLY | System.AIR, (zero,) * len(units.rounds)),
        "mission": (System.ROUNDS, Mission(zero + NONE, zero, zero, zero, zero)),
        "errand": (System.ERRANDS, Errand(no, zero, zero, zero + NONE)),
        "discipline": (System.COMMAND, Discipline(no, zero, zero - 1)),
        "passage": (System.ROUTES, Passage(zero, zero, zero, no, no, zero)),
        "stores": (System.SUPPLY, Stores(stores_kg, no)),
        "stalled_until_ms": (System.BREAKDOWNS, zero),
        "dug_ms": (System.DIGGING, zero),
        "awaited": (System.ARRIVALS, awaited),
        "scanned_tick": (System.SCHEDULE, BySensor(zero + NONE, unscanned)),
        "detail": (System.TIERS, Detail(zero, zero, no, zero, zero, (zero + LONG_AGO_MS,) * 2)),
        "aggregate": (System.AGGREGATES, Aggregate(zero + NONE, zero)),
    }
    units = units.replace(
        present=units.present & ~awaited,
        **{name: column for name, (systems, column) in columns.items() if world.has(systems)},
    )
    rounds = _blank(Rounds, support.lanes.owner.size, word=jnp.uint32, intercepts=bool)
    traces = Traces(
        rounds=rounds if world.has(System.ROUNDS) else None,
        smoke_m2=jnp.zeros_like(support.screens.x) if world.has(System.SMOKE) else None,
        work_man_s=jnp.zeros_like(world.ways.obstacles.work_man_s)
        if world.has(System.OBSTACLES)
        else None,
    )
    return side.replace(
        units=_with_aircraft(world, force, own, units) if world.has(System.AIR) else units,
        traces=traces,
        tracks=_blank(Tracks, zero.size, emitting=bool) if world.has(System.TRACKS) else None,
        lag_ms=jnp.int32(0) if world.has(System.COMMAND) else None,
        workload=_no_workload() if world.has(System.TIERS) else None,
    )


def _no_workload() -> Workload:
    counts = jnp.zeros((len(Count), STRENGTH_SAMPLES), jnp.int32)
    return Workload(jnp.int32(0), counts.at[Count.HEADROOM].set(NO_BUDGET))


def _blank[Table](table: type[Table], rows: int, **dtypes: Any) -> Table:
    """Columns of zeros, of int32 unless another type is given."""
    names = [field.name for field in dataclasses.fields(table)]  # type: ignore[arg-type]
    return table(**{name: jnp.zeros(rows, dtypes.get(name, jnp.int32)) for name in names})


def _with_aircraft(world: World, force: Force, own: Members, units: Units) -> Units:
    """Those with no base start in the air, unless they arrive later."""
    flies = units.present & is_aircraft(own.type.target_class)
    airframe, ready_ms = own.platform(world), milliseconds(own.role(force).arrives_s)
    aloft = flies & (force.support.base == 0) & (ready_ms == 0)
    altitude_m = own.task(force).altitude_m
    altitude_cm = scaled(jnp.where(altitude_m > 0, altitude_m, airframe.altitude_m), 100.0) * aloft
    return units.replace(
        present=units.present & (aloft | ~flies),
        z_cm=units.z_cm + altitude_cm,
        surface=units.surface * ~flies,
        sortie=Sortie(
            phase=jnp.where(aloft, int(Phase.OUT), int(Phase.PARKED)) * flies,
            due_ms=jnp.where(aloft, milliseconds(airframe.endurance_s), ready_ms) * flies,
            flown=aloft.astype(jnp.int32),
            altitude_cm=altitude_cm,
        ),
    )
