"""The chance of a hit, and what a hit penetrates."""

import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike
from jaxtyping import Float64

from swjax.kernels.detection import normal_cdf
from swjax.kernels.precision import formula

Real = Float64[Array, "..."]

GRAVITY_M_PER_S2 = 9.80665


@formula
def rectangle_hit_chance(width_m: Real, height_m: Real, across_m2: Real, upward_m2: Real) -> Real:
    """erf(w / (2 sqrt(2) sx)) erf(h / (2 sqrt(2) sy)), given the two variances of the fall."""
    return lax.erf(width_m / jnp.sqrt(8 * across_m2)) * lax.erf(height_m / jnp.sqrt(8 * upward_m2))


@formula
def blast_chance(lethal_area_m2: Real, variance_m2: Real) -> Real:
    """Carleton damage under a circular normal miss: b^2 / (b^2 + s^2), lethal area 2 pi b^2."""
    return lethal_area_m2 / (lethal_area_m2 + 2 * jnp.pi * variance_m2)


@formula
def carleton_chance(lethal_area_m2: Real, miss_m2: Real, variance_m2: ArrayLike = 0.0) -> Real:
    """The same at a squared distance d^2: b^2 / (b^2 + s^2) exp(-d^2 / (2 (b^2 + s^2)))."""
    spread_m2 = lethal_area_m2 + 2 * jnp.pi * variance_m2 + 1e-12
    return lethal_area_m2 / spread_m2 * jnp.exp(-jnp.pi * miss_m2 / spread_m2)


@formula
def meeting_time_s(run_m: tuple[Real, Real], drift_m_s: tuple[Real, Real], speed_m_s: Real) -> Real:
    """The least t with |run + drift t| = speed t, or infinity if the target cannot be caught."""
    (east_m, north_m), (east_m_s, north_m_s) = run_m, drift_m_s
    range_m2, opening = east_m**2 + north_m**2, east_m * east_m_s + north_m * north_m_s
    discriminant = opening**2 + range_m2 * (speed_m_s**2 - east_m_s**2 - north_m_s**2)
    closing = jnp.sqrt(jnp.maximum(discriminant, 0.0)) - opening
    caught = (discriminant >= 0) & (closing > 0)
    return jnp.where(caught, range_m2 / closing, jnp.where(range_m2 == 0, 0.0, jnp.inf))


@formula
def at_least_one(chance: Real, trials: ArrayLike) -> Real:
    """1 - (1 - p)^n, with a finite derivative at p = 1."""
    return -jnp.expm1(jnp.log1p(-chance * (1 - 1e-15)) * trials)


@formula
def de_marre_ratio(speed_ratio: Real, mass_ratio: Real, calibre_ratio: Real) -> Real:
    """Penetration of full-calibre shot over that of a reference shot (De Marre).

    t / t0 = ((v / v0) (m / m0)^0.5 (d0 / d)^0.75)^(1 / 0.7)
    """
    root = jnp.sqrt(calibre_ratio)
    return jnp.exp(jnp.log(speed_ratio * jnp.sqrt(mass_ratio / (calibre_ratio * root))) / 0.7)


@formula
def long_rod_ratio(speed_m_s: Real, muzzle_m_s: Real, strength_m_s: ArrayLike) -> Real:
    """Penetration of a long rod over that at the muzzle.

    In the form of Lanz and Odermatt, depth approaches its hydrodynamic limit as exp(-(c / v)^2),
    where the speed c stands for the strength of the plate against the density of the rod.
    """
    return jnp.exp((strength_m_s / muzzle_m_s) ** 2 - (strength_m_s / speed_m_s) ** 2)


@formula
def perforation_chance(penetration_mm: Real, armour_mm: Real, spread: ArrayLike) -> Real:
    """Phi(ln(penetration / armour) / spread): the path through the armour is log-normal."""
    return normal_cdf(jnp.log((penetration_mm + 1e-3) / (armour_mm + 1e-6)) / spread)
