"""Stage: rounds fly. One mechanism serves shells, bombs, missiles, torpedoes and interceptors."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float64, Int32

from swjax.engine import arms, crew, signals, waters
from swjax.engine.battle import FINE_BITS, NEVER_MS, Weather, World
from swjax.engine.equipment import Ammunition, Flight, Projectiles, Weapons
from swjax.engine.parameters import Model
from swjax.engine.state import Purpose, Side, kept
from swjax.engine.system_state import PLANNED, Rounds, RoundState
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import ballistics
from swjax.kernels.draws import Dice, uniform
from swjax.kernels.precision import formula, widen
from swjax.kernels.tables import Record, row, select, take
from swjax.kernels.worklist import Item, Update, visit_where

BySlot = Int32[Array, " slot"]
ByLane = Int32[Array, " lane"]
Whole = Int32[Array, ""]
Real = Float64[Array, ""]

_MISSILE_AREA_M2 = 0.5  # that an interceptor has to hit


class Launch(Record):
    """What each unit fires in this tick."""

    rounds: BySlot
    load: BySlot
    target: BySlot
    intercepts: BySlot
    aim_x: BySlot
    aim_y: BySlot
    start_ms: BySlot


class Arrivals(Record):
    """Times within this tick, or NEVER_MS."""

    bursts_ms: ByLane
    shoots_down_ms: ByLane  # by enemy lane


class _Quarry(Record):
    """The truth about what a guided round makes for."""

    fine_x: Whole
    fine_y: Whole
    toward_x: Whole
    toward_y: Whole
    speed_m_s: Array
    guides: Bool[Array, ""]  # whether it is there, and gives or is given what the round needs
    decoy_share: Array


def places_in_turn(view: Viewpoint, *at: Array) -> ByLane:
    """How many launches from now some lanes, or all, will be filled. Padding never is."""
    lanes, launched = view.force.support.lanes, kept(view.side.units.mission).launched
    owner = take(lanes.owner, *at)
    place = (at[0] if at else jnp.arange(owner.size)) - take(lanes.first, owner)
    count = take(lanes.count, owner)
    in_turn = (place - take(launched, owner)) % jnp.maximum(count, 1)
    return jnp.where((place >= 0) & (place < count), in_turn, NEVER_MS)


def put_in_flight(view: Viewpoint, launch: Launch) -> Rounds:
    """Each round takes the next lane of its firer's ring."""
    in_turn = places_in_turn(view)
    filled = in_turn < take(launch.rounds, view.force.support.lanes.owner)
    rounds = kept(view.side.traces.rounds)
    return visit_where(filled, _fill, (view, launch, in_turn), rounds, block=72)


def _fill(inputs: tuple[Viewpoint, Launch, ByLane], item: Item) -> Update:
    view, launches, in_turn = inputs
    world, owner = view.world, take(view.force.support.lanes.owner, item.index)
    firer, launch = view.own(owner), row(launches, owner)
    load, task = arms.pick(launch.load, firer.group.loads), firer.task(view.force)
    kind, planned = row(world.equipment.projectiles, load.ammunition), launch.target == PLANNED
    # A round draws by its number, so that it meets the same luck whenever it is fired.
    number = kept(firer.state.mission).launched + take(in_turn, item.index)
    dice = Dice(view.clock.seed, number, firer.roster.id)
    aim_x, aim_y, flight_ms, works = _fall_of_shot(
        world.model,
        world.weather,
        firer,
        row(world.equipment.weapons, load.weapon),
        row(world.equipment.ammunition, load.ammunition),
        kind,
        launch,
        dice,
        sheaf_m=jnp.where(planned, task.radius_m, 0.0),
        fine_per_m=world.fine_per_m,
    )
    launched = Rounds(
        state=jnp.where(works, int(RoundState.FLYING), int(RoundState.SPENT)),
        word=dice.word(Purpose.ROUND),
        load=launch.load,
        ammunition=load.ammunition,
        fine_x=firer.state.fine_x,
        fine_y=firer.state.fine_y,
        aim_x=aim_x,
        aim_y=aim_y,
        target=launch.target,
        intercepts=launch.intercepts > 0,
        screen=jnp.where(planned, task.screen, 0),
        launched_ms=launch.start_ms,
        ends_ms=launch.start_ms + flight_ms,
    )
    return Update(item.index, launched)


@formula
def _fall_of_shot(
    model: Model,
    weather: Weather,
    firer: Members,
    weapon: Weapons,
    ammunition: Ammunition,
    kind: Projectiles,
    launch: Launch,
    dice: Dice,
    *,
    sheaf_m: Real,
    fine_per_m: Real,
) -> tuple[Whole, Whole, Whole, Bool[Array, ""]]:
    """Where a round makes for, the most time that it flies, and whether it works at all."""
    run_x = widen(launch.aim_x - firer.state.fine_x) / fine_per_m
    run_y = widen(launch.aim_y - firer.state.fine_y) / fine_per_m
    ballistic = kind.flight == Flight.BALLISTIC
    range_m = jnp.minimum(jnp.sqrt(run_x**2 + run_y**2), ammunition.max_range_m)
    flight_s = jnp.where(ballistic, range_m, ammunition.max_range_m) / ammunition.muzzle_m_s

    aim_mrad = model.fire.aim_error_mrad * crew.grade_factor(
        model.crew.aim_error_ratio, firer.group.training
    )
    angle2 = (
        (weapon.dispersion_mrad**2 + aim_mrad**2)
        * crew.distress_factor(model, firer.state) ** 2
        / 1e6
    )
    along, across = dice.normals(Purpose.SCATTER)
    along, across = (
        along * jnp.sqrt(angle2 + weapon.ranging_error_share**2),
        across * jnp.sqrt(angle2),
    )
    blown_m = model.bursts.wind_error_share * weather.wind_m_s * flight_s
    upwind = jnp.radians(weather.wind_from_deg)
    miss_x = along * run_x + across * run_y - blown_m * jnp.sin(upwind)
    miss_y = along * run_y - across * run_x - blown_m * jnp.cos(upwind)
    out, turn = dice.uniforms(Purpose.SHEAF)
    out_m, turn = sheaf_m * jnp.sqrt(out), 2 * jnp.pi * turn
    aim_x, aim_y, flight_ms = dice.rounded_each(
        Purpose.FALL,
        widen(launch.aim_x) + (miss_x * ballistic + out_m * jnp.cos(turn)) * fine_per_m,
        widen(launch.aim_y) + (miss_y * ballistic + out_m * jnp.sin(turn)) * fine_per_m,
        1000 * flight_s,
    )
    works = uniform(dice.word(Purpose.RELIABILITY)) < kind.reliability
    return aim_x, aim_y, jnp.minimum(flight_ms, NEVER_MS // 8), works


def fly_rounds(view: Viewpoint) -> tuple[Side, Arrivals]:
    """A round that bursts is left at its place, for `burst`."""
    view = lax.stop_gradient(view)  # no draw here is scored
    rounds, clock = kept(view.side.traces.rounds), view.clock
    flying = rounds.flying & clock.running
    guided = take(view.world.equipment.projectiles.flight, rounds.ammunition) != Flight.BALLISTIC
    lands = flying & ~guided & (rounds.ends_ms < clock.end_ms)
    landed = rounds.replace(
        state=jnp.int32(RoundState.BURST), fine_x=rounds.aim_x, fine_y=rounds.aim_y
    )
    moved, bursts_ms, shoots_down_ms = visit_where(
        flying & guided,
        _guide,
        view,
        (
            _flight_columns(select(lands, landed, rounds)),
            jnp.where(lands, rounds.ends_ms, NEVER_MS),
            jnp.full_like(rounds.ends_ms, NEVER_MS),
        ),
        block=72,
    )
    return view.with_traces(rounds=rounds.replace(**moved)), Arrivals(bursts_ms, shoots_down_ms)


def _flight_columns(rounds: Rounds) -> dict[str, Array]:
    return {name: getattr(rounds, name) for name in ("state", "fine_x", "fine_y", "aim_x", "aim_y")}


def _quarry(view: Viewpoint, round_: Rounds, firer: Members, flight: Whole) -> _Quarry:
    world = view.world
    target = view.enemy(jnp.where(round_.intercepts, 0, round_.target).clip(0))
    state, emits = target.state, signals.is_emitting(world, view.enemy_force, target)
    quarry = _Quarry(
        *(state.fine_x, state.fine_y, state.facing_x, state.facing_y),
        speed_m_s=state.speed_cm_s * jnp.float32(0.01),
        guides=state.present & ((flight != Flight.ANTI_RADIATION) | emits),
        decoy_share=target.platform(world).decoy_share,
    )
    zero, nothing = jnp.int32(0), jnp.float32(0)
    place = _Quarry(round_.aim_x, round_.aim_y, zero, zero, nothing, jnp.bool(True), nothing)
    quarry = select(round_.target == PLANNED, place, quarry)
    if world.has(System.INTERCEPTION):
        lane = row(kept(view.enemy_traces.rounds), jnp.where(round_.intercepts, round_.target, 0))
        missile = _Quarry(
            *(lane.fine_x, lane.fine_y, lane.aim_x - lane.fine_x, lane.aim_y - lane.fine_y),
            speed_m_s=take(world.equipment.ammunition.muzzle_m_s, lane.ammunition),
            guides=lane.flying,
            decoy_share=nothing,
        )
        quarry = select(round_.intercepts, missile, quarry)
    steers = (
        firer.state.present & ~firer.state.disarmed & signals.may_emit(world, view.force, firer)
    )
    return quarry.replace(guides=quarry.guides & ((flight != Flight.COMMAND) | steers))


def _guide(view: Viewpoint, item: Item) -> tuple[Update, Update, Update]:
    world, round_ = view.world, row(kept(view.side.traces.rounds), item.index)
    firer = view.own(take(view.force.support.lanes.owner, item.index))
    ammunition = row(world.equipment.ammunition, round_.ammunition)
    kind = row(world.equipment.projectiles, round_.ammunition)
    quarry = _quarry(view, round_, firer, kind.flight)
    from_ms = jnp.maximum(round_.launched_ms, view.clock.now_ms)
    window_ms = jnp.minimum(round_.ends_ms, view.clock.end_ms) - from_ms
    dice = view.clock.dice(firer.roster).apart(round_.word)
    (x, y, aim_x, aim_y, taken_ms), arrives, strikes, kills = _home(
        round_, ammunition, kind, quarry, dice, window_ms=window_ms, fine_per_m=world.fine_per_m
    )
    # An interceptor destroys itself at once, before the lane that it watched is used again.
    is_over = arrives | (round_.ends_ms < view.clock.end_ms) | (round_.intercepts & ~quarry.guides)
    x, y = on_the_map(world, x, y)
    if world.has(System.SEA):
        aground = waters.crosses_land(world.ways, (round_.fine_x, round_.fine_y), (x, y))
        aground &= kind.runs_in_water > 0
        is_over, strikes = is_over | aground, strikes & ~aground
    state = jnp.where(is_over, int(RoundState.SPENT), int(RoundState.FLYING))
    moved = round_.replace(
        state=jnp.where(strikes, int(RoundState.BURST), state),
        fine_x=x,
        fine_y=y,
        aim_x=aim_x,
        aim_y=aim_y,
    )
    at_ms = from_ms + taken_ms
    return (
        Update(item.index, _flight_columns(moved)),
        Update(item.index, jnp.where(strikes & ~round_.intercepts, at_ms, NEVER_MS)),
        Update(
            jnp.where(round_.intercepts, round_.target, 0),
            jnp.where(strikes & round_.intercepts & kills, at_ms, NEVER_MS),
            "min",
        ),
    )


def on_the_map(world: World, fine_x: Array, fine_y: Array) -> tuple[Array, Array]:
    """The nearest place that is."""
    terrain = world.terrain
    return fine_x.clip(0, terrain.width << FINE_BITS), fine_y.clip(0, terrain.depth << FINE_BITS)


@formula
def _home(
    round_: Rounds,
    ammunition: Ammunition,
    kind: Projectiles,
    quarry: _Quarry,
    dice: Dice,
    *,
    window_ms: Whole,
    fine_per_m: Real,
) -> tuple[list[Whole], Array, Array, Array]:
    """Fly a collision course once locked on, and until then make for the point of aim.

    Returns the new place, the new aim and the time taken; whether it arrives; whether it bursts
    on its quarry; and whether that would destroy a missile.
    """

    def metres_to(fine_x: Whole, fine_y: Whole) -> tuple[Real, Real]:
        return widen(fine_x - round_.fine_x) / fine_per_m, widen(
            fine_y - round_.fine_y
        ) / fine_per_m

    (run_x, run_y), (aim_x, aim_y) = (
        metres_to(quarry.fine_x, quarry.fine_y),
        metres_to(round_.aim_x, round_.aim_y),
    )
    stride_m = ammunition.muzzle_m_s * widen(window_ms) / 1000
    blind = jnp.minimum(stride_m / (jnp.hypot(aim_x, aim_y) + 1e-9), 1.0)
    nearest_m = jnp.minimum(
        jnp.hypot(run_x, run_y), jnp.hypot(run_x - aim_x * blind, run_y - aim_y * blind)
    )
    locked = quarry.guides & (nearest_m < kind.seeker_range_m + 1e-6)

    toward_x, toward_y = widen(quarry.toward_x), widen(quarry.toward_y)
    per_length = quarry.speed_m_s / (jnp.hypot(toward_x, toward_y) + 1e-9)
    drift = toward_x * per_length, toward_y * per_length
    meeting_s = ballistics.meeting_time_s((run_x, run_y), drift, ammunition.muzzle_m_s)
    caught = jnp.isfinite(meeting_s)
    lead_s = jnp.where(caught, meeting_s, 0.0)
    aim_x = jnp.where(locked, run_x + drift[0] * lead_s, aim_x)
    aim_y = jnp.where(locked, run_y + drift[1] * lead_s, aim_y)
    to_go_m = jnp.hypot(aim_x, aim_y)
    arrives = (to_go_m <= stride_m + 1e-6) & (caught | ~locked)
    share = jnp.minimum(stride_m / (to_go_m + 1e-9), 1.0)

    seduction, fusing = dice.uniforms(Purpose.DECOY)
    strikes = arrives & locked & (seduction >= quarry.decoy_share)
    error_m, (east, north) = ammunition.guidance_error_m, dice.normals(Purpose.TERMINAL)
    # Units stand still until the tick's move, so the burst is put where the quarry is now.
    moved = dice.rounded_each(
        Purpose.HOMING,
        widen(round_.fine_x)
        + jnp.where(strikes, run_x + error_m * east, aim_x * share) * fine_per_m,
        widen(round_.fine_y)
        + jnp.where(strikes, run_y + error_m * north, aim_y * share) * fine_per_m,
        widen(round_.fine_x) + aim_x * fine_per_m,
        widen(round_.fine_y) + aim_y * fine_per_m,
        1000 * jnp.minimum(to_go_m, stride_m) / ammunition.muzzle_m_s,
    )
    near_enough = ballistics.blast_chance(ammunition.lethal_area_m2 + _MISSILE_AREA_M2, error_m**2)
    return moved, arrives, strikes, fusing < ammunition.lethality * near_enough
