"""Signal-to-noise ratios of sensors, and the chance of detection that follows from them."""

import math

import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike
from jaxtyping import Float64

from swjax.kernels.precision import formula

Real = Float64[Array, "..."]

BOLTZMANN_J_PER_K = 1.380649e-23
LIGHT_M_PER_S = 299_792_458.0
DB_PER_NEPER = 10 / math.log(10)

# acquisition_chance(x) never exceeds this times x squared.
ACQUISITION_BOUND = 0.52


@formula
def decibels(ratio: ArrayLike) -> Real:
    """A power ratio in dB."""
    return DB_PER_NEPER * jnp.log(ratio)


@formula
def normal_cdf(deviations: ArrayLike) -> Real:
    """The standard normal distribution function."""
    return 0.5 + 0.5 * lax.erf(jnp.multiply(deviations, math.sqrt(0.5)))


@formula
def extinction_per_m(visibility_m: ArrayLike) -> Real:
    """Koschmieder: sigma = ln(50) / V, where contrast 1 fades to 2% at the visibility V."""
    return jnp.divide(math.log(50), visibility_m)


@formula
def contrast_snr_db(contrast_db: Real, threshold_db: Real, extinction: Real, range_m: Real) -> Real:
    """Apparent contrast C0 exp(-sigma R) over the least that the sensor can see, in dB.

    This serves brightness and temperature contrast alike. `extinction` is sigma, per metre.
    """
    return contrast_db - threshold_db - DB_PER_NEPER * extinction * range_m


@formula
def acquisition_chance(cycle_ratio: Real) -> Real:
    """The share of observers who find a target given unlimited time (Johnson, ACQUIRE).

    P = x^E / (1 + x^E) with E = 2.7 + 0.7 x, where x is the number of cycles resolved across the
    target over the number at which half succeed.
    """
    x = jnp.clip(cycle_ratio, 1e-9, 100.0)
    return 1 / (1 + jnp.exp(-(2.7 + 0.7 * x) * jnp.log(x)))


@formula
def radar_snr_db(
    pulse_energy_j: Real,
    gain_db: Real,
    frequency_hz: Real,
    cross_section_m2: Real,
    noise_temperature_k: Real,
    loss_db: Real,
    range_m: Real,
) -> Real:
    """The radar range equation: SNR = Pt tau G^2 lambda^2 sigma / ((4 pi)^3 k Ts L R^4)."""
    echo = pulse_energy_j * (LIGHT_M_PER_S / frequency_hz) ** 2 * cross_section_m2
    noise = (4 * math.pi) ** 3 * BOLTZMANN_J_PER_K * noise_temperature_k
    return decibels(echo / (noise * range_m**4)) + 2 * gain_db - loss_db


@formula
def one_way_share(frequency_hz: Real, range_m2: Real) -> Real:
    """Friis: what an isotropic antenna receives of an effective power, (lambda / (4 pi R))^2."""
    return (LIGHT_M_PER_S / (4 * math.pi * frequency_hz)) ** 2 / range_m2


@formula
def fluctuating_echo_chance(snr_db: Real, false_alarm_chance: ArrayLike) -> Real:
    """Chance of detecting a Swerling 1 target in one look: Pfa^(1 / (1 + SNR))."""
    return jnp.exp(jnp.log(false_alarm_chance) / (1 + jnp.exp(snr_db / DB_PER_NEPER)))


@formula
def transmission_loss_db(range_m: Real, absorption_db_per_km: ArrayLike) -> Real:
    """Spherical spreading from 1 m, and absorption: TL = 20 log10(R) + a R."""
    return 2 * decibels(range_m) + range_m * absorption_db_per_km / 1000


@formula
def passive_snr_db(source_db: Real, loss_db: Real, noise_db: Real, directivity_db: Real) -> Real:
    """The passive sonar equation, which holds in air too: SNR = SL - TL - (NL - DI)."""
    return source_db - loss_db - (noise_db - directivity_db)


@formula
def signal_excess_chance(excess_db: Real, fluctuation_db: ArrayLike) -> Real:
    """Chance that a normally fluctuating signal tops the threshold: Phi(SE / sigma)."""
    return normal_cdf(excess_db / fluctuation_db)
