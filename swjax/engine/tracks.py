"""Stage: this tick's sightings become noisy measurements, and contacts become estimates."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Float32, Float64, Int32

from swjax.engine import contacts, schedule, signals
from swjax.engine.battle import FINE_BITS, LONG_AGO_MS, World, milliseconds
from swjax.engine.parameters import Model
from swjax.engine.state import Purpose, Side, kept, to_steps
from swjax.engine.system_state import CORRELATION_BITS, PACE_BITS, Tracks
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import kalman
from swjax.kernels.draws import Dice
from swjax.kernels.precision import formula, narrow, scaled, widen
from swjax.kernels.tables import row, select
from swjax.kernels.worklist import Item, Update, visit_where

Ints = Int32[Array, "..."]

_PACE_S = 2**PACE_BITS / 1000


def update_tracks(view: Viewpoint) -> Side:
    """Each contact takes its best measurement of the tick."""
    view = lax.stop_gradient(view)  # no draw here is scored
    world, picture, now_ms = view.world, view.side.contacts, view.clock.now_ms
    measured = (picture.seen_ms == now_ms) & world.tracking & view.clock.running
    before = kept(view.side.tracks)
    tracks = visit_where(measured, _measure, view, before.replace(finding=0 * before.finding))

    # What is being watched is seen to go, whoever hit it.
    between_ms = schedule.sight_ticks(world) * world.tick_ms
    watched = now_ms - picture.seen_ms <= milliseconds(world.model.contacts.refresh_s) + between_ms
    x, y = estimate(world, tracks, view.clock.end_ms)
    estimated = picture.replace(
        x=to_steps(x),
        y=to_steps(y),
        seen_ms=jnp.where(watched & ~view.enemy_units.present, LONG_AGO_MS, picture.seen_ms),
    )
    picture = select(world.tracking & contacts.remembered(view), estimated, picture)
    return view.side.replace(tracks=tracks, contacts=picture)


def estimate(world: World, tracks: Tracks, at_ms: Array) -> tuple[Ints, Ints]:
    """Where tracks lead at a time, in fine steps on the map."""
    periods = (at_ms - tracks.measured_ms) * jnp.float32(2.0**-PACE_BITS)
    return (
        (tracks.fine_x + scaled(tracks.pace_x, periods)).clip(0, world.terrain.width << FINE_BITS),
        (tracks.fine_y + scaled(tracks.pace_y, periods)).clip(0, world.terrain.depth << FINE_BITS),
    )


@formula
def _covariance_at(model: Model, tracks: Tracks, top_m_s: Array, at_ms: Array) -> kalman.Covariance:
    place_m, speed_m_s = widen(tracks.place_error_mm) / 1000, widen(tracks.speed_error_mm_s) / 1000
    cross = widen(tracks.correlation) * 2.0**-CORRELATION_BITS * place_m * speed_m_s
    return kalman.predicted(
        kalman.Covariance(place_m**2, cross, speed_m_s**2),
        widen(at_ms - tracks.measured_ms) / 1000,
        top_m_s / model.tracking.manoeuvre_s,
    )


@formula
def error_m(model: Model, tracks: Tracks, top_m_s: Array, at_ms: Array) -> Float32[Array, "..."]:
    """The standard deviation of estimates on each axis, which grows while they go unobserved."""
    return narrow(jnp.sqrt(_covariance_at(model, tracks, top_m_s, at_ms).place))


def _measure(view: Viewpoint, item: Item) -> Update:
    world, now_ms = view.world, view.clock.now_ms
    track, target = row(kept(view.side.tracks), item.index), view.enemy(item.index)
    found_m = lax.bitcast_convert_type(track.finding, jnp.float32)
    forgotten = now_ms - track.measured_ms > milliseconds(world.model.contacts.stale_s)
    filtered = _filtered(
        world.model,
        track,
        target,
        view.clock.dice(target.roster),
        noise_m=jnp.where(track.finding > 0, found_m, world.model.tracking.in_sights_error_m),
        is_new=forgotten | (track.place_error_mm == 0),
        fine_per_m=world.fine_per_m,
        now_ms=now_ms,
    )
    emitting = signals.is_emitting(world, view.enemy_force, target)
    columns = [*filtered, now_ms, target.state.altitude_cm, emitting, jnp.int32(0)]
    return Update(item.index, Tracks(*columns))


@formula
def _filtered(
    model: Model,
    track: Tracks,
    target: Members,
    dice: Dice,
    *,
    noise_m: Array,
    is_new: Array,
    fine_per_m: Array,
    now_ms: Array,
) -> list[Ints]:
    """The first seven columns of a track. Whether a target moves at all is plain to see."""
    top_m_s, moves = target.type.speed_m_s, target.state.speed_cm_s > 0
    unknown_mm_s = 1000 * top_m_s / 2**0.5
    sets_off = moves & (track.speed_error_mm_s == 0)
    track = track.replace(
        speed_error_mm_s=jnp.where(sets_off, unknown_mm_s, track.speed_error_mm_s)
    )
    prior = _covariance_at(model, track, top_m_s, now_ms)
    after, place_gain, speed_gain = kalman.measured(prior, noise_m**2)
    unknown = kalman.Covariance(noise_m**2, 0 * noise_m, (unknown_mm_s / 1000) ** 2)
    after, place_gain = select(is_new, unknown, after), jnp.where(is_new, 1.0, place_gain)
    elapsed_s = widen(now_ms - track.measured_ms) / 1000

    def along(fine: Array, pace: Array, true_fine: Array, noise: Array) -> tuple[Array, Array]:
        expected: Float64[Array, ""] = widen(fine) + widen(pace) * elapsed_s / _PACE_S
        surprise = widen(true_fine) + noise * noise_m * fine_per_m - expected
        pace = jnp.where(moves & ~is_new, widen(pace) + speed_gain * surprise * _PACE_S, 0.0)
        return expected + place_gain * surprise, pace

    east, north = dice.normals(Purpose.MEASUREMENT)
    x, pace_x = along(track.fine_x, track.pace_x, target.state.fine_x, east)
    y, pace_y = along(track.fine_y, track.pace_y, target.state.fine_y, north)
    place_m, speed_m_s = jnp.sqrt(after.place), jnp.sqrt(after.speed.clip(1e-12))
    return dice.rounded_each(
        Purpose.TRACK,
        *(x, y, pace_x, pace_y),
        jnp.maximum(1000 * place_m, 1.0),
        jnp.maximum(1000 * speed_m_s, 1.0) * moves,
        (after.cross / (place_m * speed_m_s)).clip(-1.0, 1.0) * moves * 2**CORRELATION_BITS,
    )
