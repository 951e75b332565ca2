"""Stage: units that are due to shoot at what they have in their sights do so.

A missile of direct fire is launched when its firer is due, and resolved when the firer is next
due, at the end of its flight.
"""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Float32, Int32

from swjax.engine import arcs, arms, cadence, exposure, gunnery, sensors
from swjax.engine.battle import NEVER_MS, NONE
from swjax.engine.contacts import note_sightings
from swjax.engine.effects import Effects, credit_key
from swjax.engine.equipment import Ammunition
from swjax.engine.gunnery import Shot
from swjax.engine.optics import Seeing
from swjax.engine.state import LOST, Purpose, Side, Units
from swjax.engine.viewpoint import Viewpoint
from swjax.engine.wounds import Harm
from swjax.kernels.draws import Dice
from swjax.kernels.grid import NO_KEY
from swjax.kernels.precision import formula
from swjax.kernels.scoring import visit_scoring
from swjax.kernels.sight import HIDDEN
from swjax.kernels.tables import row, select
from swjax.kernels.worklist import Item, Update

Whole = Int32[Array, ""]

_FIRER_COLUMNS = (
    "target", "ready_ms", "fired_ms", "facing_x", "facing_y", "missiles", "missile_load", "rounds",
    "loaded_ms",
)  # fmt: skip


def fire(view: Viewpoint, seeing: Seeing) -> tuple[Side, Effects, Float32[Array, ""]]:
    """Returns the side, the effects on the enemy, and the log-chance of those effects."""
    units = view.side.units
    due = (units.target >= 0) & (units.ready_ms < view.clock.end_ms) & view.clock.running
    nothing = jnp.zeros_like(units.men)
    (firers, harm, credit, attention), log_chance = visit_scoring(
        due,
        _shoot,
        (view, seeing),
        (
            _firer_columns(units),
            Harm(nothing, nothing, nothing, nothing),
            nothing + NO_KEY,
            nothing,
        ),
    )
    side = view.with_units(**firers).replace(contacts=note_sightings(view, attention > 0))
    return side, Effects(harm, credit, under_fire=attention > 1), log_chance


def _firer_columns(units: Units) -> dict[str, Array]:
    return {name: getattr(units, name) for name in _FIRER_COLUMNS}


def _shoot(inputs: tuple[Viewpoint, Seeing], item: Item) -> tuple[tuple[Update, ...], Array]:
    view, seeing = inputs
    world, firer, end_ms = view.world, view.own(item.index), view.clock.end_ms
    state, slot = firer.state, jnp.maximum(firer.state.target, 0)
    target, dice = view.enemy(slot), view.clock.dice(firer.roster)
    distance2 = exposure.squared_range(world, state, target.state)
    showing = sensors.in_sights(view, seeing, firer, target, item.wanted)

    guiding = state.missiles > 0
    bearing = arcs.bearing_deg(world, firer, target.state.x, target.state.y)
    kind = target.type.target_class
    chosen = arms.best_load(world, firer, kind, distance2, state.ready_ms, bearing)
    index = jnp.where(guiding, state.missile_load, chosen)
    engages = (showing != HIDDEN) & target.state.present & (index != NONE)
    load, rounds_left = arms.pick(index, list(zip(firer.group.loads, state.rounds, strict=True)))
    weapon = row(world.equipment.weapons, load.weapon)
    ammunition = row(world.equipment.ammunition, load.ammunition)
    guided = ammunition.guidance_error_m > 0

    barrels = arcs.bearing_barrels(world, load.weapon, cadence.barrels_left(firer, load), bearing)
    volleys = cadence.volleys(
        world.model,
        firer,
        index,
        weapon,
        dice,
        barrels=barrels,
        ready_ms=jnp.where(barrels > 0, state.ready_ms, end_ms),
        end_ms=end_ms,
        most_shots=jnp.where(guided, 1, rounds_left),
        most_rounds=rounds_left,
    )
    start_ms = volleys.start_ms
    fires = engages & ~guiding & (start_ms < end_ms)
    spent = jnp.where(fires, volleys.rounds, 0)
    launched = jnp.where(guided, spent, 0)
    flight_ms = jnp.where(guided, _flight_ms(ammunition, world.steps_per_m, distance2, dice), 0)
    arriving = jnp.where(engages, jnp.where(guided, state.missiles, spent), 0)

    shot = Shot(firer, target, weapon, ammunition, arriving, distance2, showing)
    harm = gunnery.resolve(world, shot, load.ammunition, dice, item.wanted)
    # After the usual interval the crew is free, for another weapon if this one is reloading.
    free_ms = start_ms + jnp.where(guided, flight_ms, volleys.last_ms + volleys.interval_ms)
    waits_ms = jnp.where(
        guiding, jnp.minimum(state.ready_ms + volleys.interval_ms, start_ms), start_ms
    )
    turns = arcs.turns_to_fire(world, firer)
    engaged = state.replace(
        **cadence.after_firing(firer, index, spent, start_ms + flight_ms + volleys.next_ms),
        ready_ms=jnp.where(fires, free_ms, waits_ms),
        fired_ms=jnp.where(fires, start_ms + volleys.last_ms, state.fired_ms),
        facing_x=jnp.where(turns, target.state.x - state.x, state.facing_x),
        facing_y=jnp.where(turns, target.state.y - state.y, state.facing_y),
        missiles=launched,
        missile_load=jnp.where(launched > 0, index, 0),
    )
    foiled = state.replace(target=jnp.int32(LOST), missiles=jnp.int32(0))
    return (
        Update(item.index, select(engages, _firer_columns(engaged), _firer_columns(foiled))),
        Update(slot, harm, "add"),
        Update(slot, credit_key(harm, firer.roster.rank, dice), "min"),
        Update(slot, (showing != HIDDEN).astype(jnp.int32) + (arriving > 0), "max"),
    ), dice.log_chance


@formula
def _flight_ms(ammunition: Ammunition, steps_per_m: Array, distance2: Whole, dice: Dice) -> Whole:
    flight_s, _ = gunnery.flight(ammunition, exposure.metres(steps_per_m, distance2))
    return dice.rounded(Purpose.FLIGHT_TIME, 1000 * flight_s).clip(max=NEVER_MS // 4)
