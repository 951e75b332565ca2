"""Where the sun stands."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Float64

from swjax.kernels.precision import formula

Real = Float64[Array, "..."]


@formula
def elevation_deg(days: Real, latitude_deg: Real, longitude_deg: Real) -> Real:
    """Of the sun's centre, without refraction, at a time in days from noon UT on 1 January 2000.

    These are the low-precision formulas of the Astronomical Almanac.
    """
    anomaly = jnp.radians(357.529 + 0.98560028 * days)
    mean_deg = 280.459 + 0.98564736 * days
    ecliptic = jnp.radians(mean_deg + 1.915 * jnp.sin(anomaly) + 0.020 * jnp.sin(2 * anomaly))
    tilt, latitude = jnp.radians(23.439 - 3.6e-7 * days), jnp.radians(latitude_deg)
    sidereal = jnp.radians(280.46062 + 360.98564737 * days + longitude_deg)
    toward_meridian = jnp.cos(ecliptic) * jnp.cos(sidereal)
    toward_meridian += jnp.cos(tilt) * jnp.sin(ecliptic) * jnp.sin(sidereal)
    northward = jnp.sin(tilt) * jnp.sin(ecliptic)
    height = jnp.cos(latitude) * toward_meridian + jnp.sin(latitude) * northward
    return jnp.degrees(jnp.arcsin(jnp.clip(height, -1.0, 1.0)))
