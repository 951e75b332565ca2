"""What a recording keeps of a state. A part is None in a battle without its system."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Float32, Int32

from swjax.engine import contacts, exposure, signals, smoke, tracks
from swjax.engine.battle import NONE, Battle
from swjax.engine.ranks.muster import muster
from swjax.engine.ranks.tables import WHOLE
from swjax.engine.state import State, kept
from swjax.engine.system_state import Phase, Rounds
from swjax.engine.systems import System
from swjax.engine.viewpoint import Viewpoint, for_both_sides, swap_sides
from swjax.kernels.tables import Record, take

BySlot = Int32[Array, " slot"]
Flags = Bool[Array, " slot"]

_AS_IN_THE_STATE = (
    "x", "y", "facing_x", "facing_y", "present", "on_map", "men", "morale", "suppression", "fate",
    "awaited",
)  # fmt: skip


class Belief(Record):
    """What the enemy believes of each unit."""

    x: BySlot
    y: BySlot
    age_ms: BySlot  # negative if it has no contact
    reported: Flags
    error_m: Float32[Array, " slot"] | None


class Frame(Record):
    x: BySlot
    y: BySlot
    facing_x: BySlot
    facing_y: BySlot
    present: Flags
    on_map: Flags
    men: BySlot
    morale: BySlot
    suppression: BySlot
    fate: BySlot
    belief: Belief
    awaited: Flags | None
    altitude_cm: BySlot | None = None
    parked: Flags | None = None
    emitting: Flags | None = None
    jamming: Flags | None = None
    stores_kg: BySlot | None = None
    broken_down: Flags | None = None
    dug_in: Flags | None = None
    down: Flags | None = None
    stamina: Float32[Array, " slot"] | None = None
    pressure_m_s2: Float32[Array, " slot"] | None = None
    cohesion: Float32[Array, " slot"] | None = None


class Scenery(Record):
    """All that is no unit. Every array but `spell` has a leading side axis."""

    rounds: Rounds | None
    clouds: smoke.Clouds | None
    work_man_s: Int32[Array, "side obstacle"] | None
    spell: Int32[Array, ""] | None


def frame_of(battle: Battle, state: State) -> Frame:
    """Every array has a leading side axis."""
    units, belief = state.sides.units, swap_sides(for_both_sides(_belief, battle, state))
    columns = {name: getattr(units, name) for name in _AS_IN_THE_STATE}
    return Frame(**columns, **for_both_sides(_conditions, battle, state), belief=belief)


def scenery_of(battle: Battle, state: State) -> Scenery:
    """Rounds, smoke, work on obstacles, and the weather."""
    traces, has_smoke = state.sides.traces, battle.world.has(System.SMOKE | System.VOLLEYS)
    clouds = _powder_smoke if battle.world.has(System.VOLLEYS) else smoke.own_clouds
    return Scenery(
        rounds=traces.rounds,
        clouds=for_both_sides(clouds, battle, state) if has_smoke else None,
        work_man_s=traces.work_man_s,
        spell=None if state.sky is None else state.sky.spell,
    )


def _powder_smoke(view: Viewpoint) -> smoke.Clouds:
    """A cloud over each group."""
    outline = muster(view).outline
    radius_m = outline.half_front_m + 5
    return smoke.Clouds(outline.centre.x, outline.centre.y, radius_m, outline.haze / (2 * radius_m))


def _belief(view: Viewpoint) -> Belief:
    picture, now_ms, error_m = view.side.contacts, view.clock.now_ms, None
    age_ms = jnp.where(contacts.remembered(view), now_ms - picture.seen_ms, NONE)
    if view.side.tracks is not None:
        top_m_s = view.enemy().type.speed_m_s
        error_m = tracks.error_m(view.world.model, view.side.tracks, top_m_s, now_ms)
        error_m = jnp.where(view.world.tracking, error_m, 0.0)
    return Belief(picture.x, picture.y, age_ms, contacts.shared(view), error_m)


def _conditions(view: Viewpoint) -> dict[str, Array]:
    world, own, units = view.world, view.own(), view.side.units
    found = {}
    if units.sortie is not None:
        found["altitude_cm"] = units.altitude_cm * units.present
        found["parked"] = (units.sortie.phase == Phase.PARKED) & (units.men > 0)
    if world.has(System.TRACKS | System.JAMMING | System.COMMAND):
        found["emitting"] = signals.is_emitting(world, view.force, own)
    if world.has(System.JAMMING):
        found["jamming"] = found["emitting"] & (own.platform(world).jamming_w_per_mhz > 0)
    if world.has(System.SUPPLY):
        found["stores_kg"] = jnp.maximum(kept(units.stores).kg, 0)
    if world.has(System.BREAKDOWNS):
        found["broken_down"] = units.present & (kept(units.stalled_until_ms) > view.clock.now_ms)
    if world.has(System.DIGGING):
        exposed = exposure.exposed_share(world, own)
        found["dug_in"] = units.present & jnp.isclose(exposed, world.model.fire.dug_in_exposure)
    if units.body is not None:
        found["down"] = units.present & (units.body.down_until_ms > view.clock.now_ms)
        found["stamina"] = units.body.stamina / WHOLE
        found["pressure_m_s2"] = units.body.pressure / 1000
        found["cohesion"] = take(muster(view).measures.cohesion, own.roster.group)
    return found
