"""A sequence of unknown length, kept within a bound by keeping only every nth item."""

from collections.abc import Callable
from typing import Any

import jax
import numpy as np
from numpy.typing import NDArray


class Thinned:
    """Items are the rows of a pytree of arrays. `stride` doubles whenever there are too many."""

    def __init__(self, most: int, stride: int = 1) -> None:
        self.stride, self._most = stride, most
        self._parts: list[Any] = []
        self._offered = 0

    def offer(self, count: int, rows: Callable[[NDArray[np.intp]], Any]) -> None:
        """The next `count` items. `rows` is asked only for those that are kept."""
        while -(-(self._offered + count) // self.stride) > self._most:
            self._parts = [self._every_other()] if self._parts else []
            self.stride *= 2
        wanted = np.arange(-self._offered % self.stride, count, self.stride)
        if len(wanted) or not self._parts:
            self._parts.append(rows(wanted))
        self._offered += count

    def kept(self, *more: Any) -> Any:
        """The items, followed by any others."""
        return jax.tree.map(lambda *parts: np.concatenate(parts), *self._parts, *more)

    def _every_other(self) -> Any:
        return jax.tree.map(lambda column: column[::2].copy(), self.kept())
