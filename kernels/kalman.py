"""A Kalman filter for constant velocity along one axis, with position measured."""

from typing import NamedTuple

from jax import Array
from jaxtyping import Float64

from swjax.kernels.precision import formula

Real = Float64[Array, "..."]


class Covariance(NamedTuple):
    place: Real
    cross: Real
    speed: Real


@formula
def predicted(before: Covariance, elapsed: Real, acceleration: Real) -> Covariance:
    """F P F' + Q, for an acceleration that holds for the time T with the given deviation a.

    F = [[1, T], [0, 1]], and Q = a^2 g g' with g = [T^2 / 2, T].
    """
    speed_change, shift = acceleration * elapsed, acceleration * elapsed**2 / 2
    return Covariance(
        before.place + 2 * elapsed * before.cross + elapsed**2 * before.speed + shift**2,
        before.cross + elapsed * before.speed + shift * speed_change,
        before.speed + speed_change**2,
    )


@formula
def measured(prior: Covariance, variance: Real) -> tuple[Covariance, Real, Real]:
    """The covariance after a measurement, and the gains on position and on velocity."""
    place_gain, speed_gain = (each / (prior.place + variance) for each in prior[:2])
    after = Covariance(
        place_gain * variance, speed_gain * variance, prior.speed - speed_gain * prior.cross
    )
    return after, place_gain, speed_gain
