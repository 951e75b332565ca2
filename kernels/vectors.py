"""Vectors in the plane, for formulas."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from swjax.kernels.fusion import settled
from swjax.kernels.precision import widen
from swjax.kernels.tables import Record


class Vector(Record):
    """East and north, in float64. Use it inside a `formula`."""

    x: Array
    y: Array

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike) -> "Vector":
        """From integers."""
        return cls(widen(x), widen(y))

    @classmethod
    def toward(cls, bearing_rad: Array) -> "Vector":
        """Of length 1. Bearings run clockwise from north."""
        return cls(jnp.sin(bearing_rad), jnp.cos(bearing_rad))

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: ArrayLike) -> "Vector":
        return Vector(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: ArrayLike) -> "Vector":
        return self * (1 / divisor)

    def dot(self, other: "Vector") -> Array:
        return self.x * other.x + self.y * other.y

    @property
    def right(self) -> "Vector":
        """A quarter turn clockwise."""
        return Vector(self.y, -self.x)

    @property
    def length(self) -> Array:
        """Never quite zero, so that dividing by it and differentiating it are safe."""
        return jnp.sqrt(self.dot(self) + 1e-18)

    @property
    def unit(self) -> "Vector":
        """Of length 1, unless it is zero."""
        return self * settled(1 / self.length)

    def at_most(self, length: ArrayLike) -> "Vector":
        return self * settled(jnp.minimum(length / self.length, 1.0))

    def offset(self, across: ArrayLike, ahead: ArrayLike) -> "Vector":
        """So far to the right of this direction, and so far along it."""
        return self.right * across + self * ahead
