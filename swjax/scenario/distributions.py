"""Distributions, as uncertain inputs, as priors, and as the factors of a design."""

import dataclasses
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from swjax.scenario.errors import Place, PlacedError, comma_problem, quoted, unknown
from swjax.scenario.fields import spelt_as, split_range
from swjax.scenario.numbers import Domain

FORMS = {
    "uniform": ("low", "high"),
    "log_uniform": ("low", "high"),
    "triangular": ("low", "mode", "high"),
    "normal": ("mean", "sd"),
    "log_normal": ("median", "factor"),
}


@dataclasses.dataclass(frozen=True)
class Distribution:
    """One of FORMS. A normal or a log-normal is cut off where its key's values end."""

    form: str
    figures: tuple[float, ...]
    domain: Domain

    def quantile(self, share: ArrayLike) -> NDArray[np.float64]:
        """To six digits, so that every machine draws the same, and a draw can be typed back in."""
        values = self._exact_quantile(np.asarray(share, float))
        if self.domain.whole:
            return np.asarray(np.clip(np.rint(values), *self.support))
        rounded = np.char.mod("%.6g", values).astype(float)
        return np.asarray(np.clip(rounded, *self.support))

    @property
    def support(self) -> tuple[float, float]:
        """The least and the greatest value."""
        unbounded = self.form.endswith("normal")
        return self.domain[:2] if unbounded else (self.figures[0], self.figures[-1])

    def _exact_quantile(self, share: NDArray[np.float64]) -> Any:
        first, last = self.figures[0], self.figures[-1]
        if self.form == "uniform":
            margin = 0.5 * self.domain.whole  # so that the ends are as likely as any other
            return first - margin + share * (last - first + 2 * margin)
        if self.form == "log_uniform":
            return first * (last / first) ** share
        if self.form == "triangular":
            span, mode = last - first, self.figures[1]
            rising = first + np.sqrt(share * span * (mode - first))
            falling = last - np.sqrt((1 - share) * span * (last - mode))
            return np.where(share * span < mode - first, rising, falling)
        if self.form == "normal":
            return _cut_normal(share, first, last, *self.support)
        low, high = (math.log(max(end, 1e-300)) for end in self.support)
        return np.exp(_cut_normal(share, math.log(first), math.log(last), low, high))

    def as_data(self) -> dict[str, list[float]]:
        """As a file would give it."""
        return {self.form: list(self.figures)}


def _cut_normal(share: Any, mean: float, sd: float, low: float, high: float) -> Any:
    below, above = special.ndtr((low - mean) / sd), special.ndtr((high - mean) / sd)
    return mean + sd * special.ndtri(np.clip(below + share * (above - below), 1e-15, 1 - 1e-15))


def is_distribution(written: Any) -> bool:
    """Whether what stands in place of a number is meant as a range or a distribution."""
    return isinstance(written, dict) or (isinstance(written, str) and ".." in written)


def read_distribution(written: Any, domain: Domain, place: Place) -> Distribution:
    """`800..2000` and `[800, 2000]` are uniform. Any form is `{form: [its figures]}`."""
    written = split_range(written)
    if isinstance(written, list | tuple):
        written = {"uniform": written}
    if not isinstance(written, dict) or len(written) != 1:
        raise PlacedError(
            place, f"write a range such as 5..20, or {{normal: [10, 2]}}, not {quoted(written)}"
        )
    ((form, figures),) = written.items()
    if (form := spelt_as(form, FORMS)) not in FORMS:
        raise PlacedError(place, unknown("distribution", form, FORMS))
    names = FORMS[form]
    if isinstance(figures, dict) and set(figures) == set(names):
        figures = [figures[name] for name in names]
    try:
        numbers = tuple(map(float, figures)) if isinstance(figures, list | tuple) else ()
    except (TypeError, ValueError):
        numbers = ()
    if len(numbers) != len(names) or not np.isfinite(numbers).all():
        usual = f"{form} takes the plain numbers [{', '.join(names)}], not {quoted(figures)}"
        raise PlacedError(place, comma_problem(figures) or usual)
    if problem := _fault(form, numbers, domain):
        raise PlacedError(place, problem)
    return Distribution(form, numbers, domain)


def _fault(form: str, figures: tuple[float, ...], domain: Domain) -> str | None:
    values = figures[:1] if form.endswith("normal") else figures
    if len(values) > 1 and (sorted(values) != list(values) or values[0] == values[-1]):
        listed = ", ".join(f"{value:g}" for value in values)
        return f"the bounds {listed} are reversed or equal; list them from low to high"
    if not all(domain.low <= value <= domain.high for value in values):
        return f"goes outside what this key allows, {domain.low:g} to {domain.high:g}; narrow it"
    if domain.whole and len(values) > 1 and (values[0] % 1 or values[-1] % 1):
        return "this key takes whole numbers; give whole bounds"
    if form.startswith("log") and values[0] <= 0:
        return f"{form} needs values above 0"
    if (form == "normal" and figures[1] <= 0) or (form == "log_normal" and figures[1] <= 1):
        return f"its {FORMS[form][1]} must be above {int(form == 'log_normal')}"
    return None
