"""What light and weather do to eyes, sights and thermal imagers, worked out once a tick."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Float32, Float64, Int32

from swjax.engine import signals, smoke
from swjax.engine.battle import NONE, Weather
from swjax.engine.equipment import Band, Imagers, Signatures
from swjax.engine.exposure import Appearance, appearance
from swjax.engine.parameters import Detection
from swjax.engine.system_tables import Sun
from swjax.engine.systems import System
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels import sun as solar
from swjax.kernels.detection import DB_PER_NEPER, contrast_snr_db, decibels, extinction_per_m
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, narrow, widen
from swjax.kernels.tables import Record, row

ByImager = Float32[Array, " imager"]

SUNSET_LUX = 400.0
DAY_S = 86_400.0
SUNSET_DEG = -0.833  # the sun's elevation as its rim sets
TWILIGHT_DB_PER_DEG = 4.1  # from 400 lux at sunset to 3 lux as civil twilight ends


class Optics(Record):
    """Each imager in the catalogue, as it performs now."""

    thermal: Array
    reach: Int32[Array, " imager"]
    cycles_per_mrad: ByImager
    threshold_db: ByImager
    extinction_per_m: ByImager


class Contrasts(Record):
    """Each signature in the catalogue, in dB."""

    visual_db: Float32[Array, " signature"]
    thermal_db: Float32[Array, " signature"]


class Seeing(Record):
    """This tick's conditions for one side's observers, and how their enemy looks."""

    optics: Optics
    contrasts: Contrasts
    enemy: Appearance
    signs: Int32[Array, " slot"] | None
    jammers: signals.Jammers | None
    clouds: smoke.Clouds | None

    def carried(self, imager: Int32[Array, "..."]) -> Optics:
        """The optics in one of a group's places for an imager. An empty place resolves nothing."""
        optics = row(self.optics, jnp.maximum(imager, 0))
        return optics.replace(reach=jnp.where(imager == NONE, -1, optics.reach))


def seeing_conditions(view: Viewpoint) -> Seeing:
    """Apply light, haze, rain, obscurants and icing to the catalogue's imagers."""
    world, imagers, enemy = view.world, view.world.equipment.imagers, view.enemy()
    reach = world.reach(imagers.max_range_m)
    sun = world.sun if world.has(System.SUN) else None
    optics = _optics(world.model.detection, world.weather, sun, imagers, reach, view.clock.now_ms)
    contrasts = _contrasts(world.equipment.signatures)
    at_rest = settled(row(contrasts, enemy.type.signature))
    look = appearance(world, view.clock, enemy, at_rest.visual_db, at_rest.thermal_db)
    signs = signals.enemy_signs(view, enemy) if world.has(System.COVERAGE) else None
    jammers = signals.enemy_jammers(view) if world.has(System.JAMMING) else None
    clouds = smoke.clouds(view) if world.has(System.SMOKE) else None
    return settled(Seeing(optics, contrasts, look, signs, jammers, clouds))


@formula
def light_db(
    detection: Detection, weather: Weather, sun: Sun | None, now_ms: Array
) -> Float64[Array, ""]:
    """Illuminance over 1 lux. It fades evenly in dB through twilight, and by day is ample."""
    clock_s = weather.start_time_s + widen(now_ms) / 1000
    since_sunset_s = (clock_s - weather.sunset_s) % DAY_S
    night_s = (weather.sunrise_s - weather.sunset_s) % DAY_S
    darkness = jnp.minimum(since_sunset_s, night_s - since_sunset_s) / detection.twilight_s
    dusk_db, night_db = decibels(SUNSET_LUX), decibels(weather.night_lux)
    by_the_clock = dusk_db + jnp.clip(darkness, 0.0, 1.0) * (night_db - dusk_db)
    if sun is None:
        return by_the_clock
    days = widen(sun.day) - 0.5 + (clock_s - 3600 * sun.utc_offset_h) / DAY_S
    above_deg = solar.elevation_deg(days, sun.latitude_deg, sun.longitude_deg) - SUNSET_DEG
    by_the_sun = jnp.clip(dusk_db + TWILIGHT_DB_PER_DEG * above_deg, night_db, dusk_db)
    return jnp.where(sun.known, by_the_sun, by_the_clock)


@formula
def _optics(
    detection: Detection,
    weather: Weather,
    sun: Sun | None,
    imagers: Imagers,
    reach: Array,
    now_ms: Array,
) -> Optics:
    thermal = imagers.kind == Band.THERMAL
    shortfall_db = decibels(imagers.full_light_lux) - light_db(detection, weather, sun, now_ms)
    darkness_db = jnp.where(thermal, 0.0, detection.darkness_exponent * shortfall_db.clip(0.0))
    haze = extinction_per_m(weather.visibility_m) * jnp.where(
        thermal, detection.thermal_haze_share, 1.0
    )
    rain_per_km = detection.rain_extinction_per_km * (weather.rain_mm_h + 1e-30) ** 0.63
    obscurant_per_km = jnp.where(
        thermal, weather.thermal_obscurant_per_km, weather.visual_obscurant_per_km
    )
    icing_db = weather.icing * detection.icing_loss_db
    return Optics(
        thermal=thermal,
        reach=reach,
        cycles_per_mrad=narrow(imagers.cycles_per_mrad * jnp.exp(-darkness_db / DB_PER_NEPER)),
        threshold_db=narrow(decibels(imagers.least_contrast) + darkness_db + icing_db),
        extinction_per_m=narrow(haze + (rain_per_km + obscurant_per_km) / 1000),
    )


@formula
def _contrasts(signatures: Signatures) -> Contrasts:
    return Contrasts(
        narrow(decibels(signatures.visual_contrast)),
        narrow(decibels(signatures.thermal_contrast_k)),
    )


@formula
def snr_db(optics: Optics, target: Appearance, range_m: Array) -> Float64[Array, "..."]:
    """The SNR of a target in one imager."""
    contrast_db = jnp.where(optics.thermal, target.thermal_db, target.visual_db)
    return contrast_snr_db(contrast_db, optics.threshold_db, optics.extinction_per_m, range_m)


@formula
def resolved_cycles_per_mrad(
    detection: Detection, optics: Optics, snr_db: Array
) -> Float64[Array, "..."]:
    """The finest detail that an imager resolves at a given SNR.

    The least contrast that a sight needs rises exponentially with spatial frequency, so the
    frequency that it resolves rises in step with the SNR in dB, up to the limit of its optics.
    """
    return optics.cycles_per_mrad * jnp.clip(snr_db / detection.full_resolution_db, 0.0, 1.0)


@formula
def sight_range_m(
    detection: Detection,
    optics: Optics,
    length_m: Array,
    height_m: Array,
    visual_db: Array,
    thermal_db: Array,
) -> Float32[Array, " imager"]:
    """Where half of all observers make out a moving target that shows them its side.

    In clear air that is R. With the SNR falling from a to a - b r, in shares of that which gives
    full resolution, it is the root of r = R (a - b r).
    """
    size_m = jnp.sqrt(length_m * height_m) * detection.moving_gain
    clear_m = 1000 * optics.cycles_per_mrad * size_m / detection.cycles_to_acquire
    snr_db = jnp.where(optics.thermal, thermal_db, visual_db) - optics.threshold_db
    fading = clear_m * DB_PER_NEPER * optics.extinction_per_m
    return narrow(clear_m * jnp.clip(snr_db / (detection.full_resolution_db + fading), 0.0, 1.0))
