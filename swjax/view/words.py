"""Results in plain sentences."""

from collections.abc import Mapping
from typing import Any

import xarray as xr

from swjax.analysis.intervals import interval
from swjax.analysis.quantities import check_name, in_runs
from swjax.analysis.summary import Summary
from swjax.ensemble.recording import Recording
from swjax.ensemble.results import DRAW
from swjax.scenario.errors import InputError
from swjax.scenario.fields import recorded_span
from swjax.scenario.reading import read_text
from swjax.scenario.source import ScenarioSource

Spans = dict[str, tuple[float, float]]

_ENDINGS = {
    "destroyed": "when a side had lost too many men",
    "morale": "when a side's morale gave way",
    "objectives": "when the objectives had been taken and held",
    "time": "at the time limit",
    "supply": "when a side had run out of fuel or ammunition",
}
_AMOUNTS = {"losses": "units", "lost_vehicles": "vehicles", "lost_men": "men"}


def title_of(source: ScenarioSource) -> str:
    return source.scenario.about.title or source.name


def about(runs: xr.Dataset) -> dict[str, Any]:
    """The `about` section of the scenario behind some runs."""
    data = read_text(runs.attrs.get("scenario", "{}"), "scenario").data
    return dict(data.get("about", {}))


def recorded_spans(runs: xr.Dataset, given: Mapping[str, Any] | None = None) -> Spans:
    """By outcome, what history records: as given, or else as the scenario has it."""
    spans = {}
    for name, written in (about(runs).get("recorded", {}) if given is None else given).items():
        try:
            spans[check_name(name, runs["side"].values.tolist())] = recorded_span(written)
        except ValueError as error:
            raise InputError(f"recorded: {name}: {error}") from None
    return spans


def time_unit(longest_s: float) -> tuple[float, str]:
    """The unit that suits a span of time, in seconds, and its name."""
    return (3600, "hours") if longest_s > 14_400 else (60, "min") if longest_s > 240 else (1, "s")


def time_in_words(time_s: float) -> str:
    seconds, name = time_unit(time_s)
    return f"{time_s / seconds:.3g} {name}"


def clock(time_s: float) -> str:
    """As h:mm:ss."""
    minutes, seconds = divmod(int(time_s), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def of_spell(name: str) -> str:
    return f"weather: {name.replace('_', ' ')}"


def factor_value(value: Any) -> str:
    if isinstance(value, str):
        return value
    return f"{value:.0f}" if value % 1 == 0 else f"{value:g}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def outcome_in_words(name: str) -> str:
    """Such as `vehicles lost by iraq`."""
    kind, _, side = name.partition(".")
    if kind == "wins":
        return "share of draws" if side == DRAW else f"share won by {side}"
    return f"{_AMOUNTS[kind]} lost by {side}" if side else "duration"


def of_recording(recording: Recording) -> str:
    result = "A draw" if recording.winner == DRAW else f"Won by {recording.winner}"
    return f"{result} after {time_in_words(recording.duration_s)}, {_ENDINGS[recording.ending]}."


def of_start(runs: xr.Dataset) -> list[str]:
    """What sets the runs apart from those of the scenario as it stands."""
    sentences = []
    if "start" in runs.attrs:
        sentences.append(
            f"These are futures of one state, {time_in_words(runs.attrs['start_s'])} into the"
            " battle, and share all that came before."
        )
    if "own_rules" in runs.attrs:
        sentences.append(f"They were fought with {runs.attrs['own_rules']}.")
    return sentences


def of_summary(summary: Summary) -> list[str]:
    """Who won, at what cost, and how."""
    shares = [
        f"{'draws were' if name == DRAW else f'{name} won'} {interval(rate, 100, '%')}"
        for name, rate in sorted(summary.wins.items(), key=lambda entry: -entry[1].value)
        if rate.value
    ]
    losses = [
        f"On average {side} lost {each.units.mean.value:,.1f} of {each.at_start['units']:,.0f}"
        f" units, and from {each.units.spread[0]:,.0f} to {each.units.spread[1]:,.0f}"
        " in nine runs out of ten."
        for side, each in summary.losses.items()
    ]
    ending, share = max(summary.endings.items(), key=lambda entry: entry[1].value)
    at_least = "at least " * (summary.cut_off_share > 0)
    return [
        f"Of {counted(summary.runs, 'run')}, {' and '.join(shares)}.",
        *losses,
        f"Battles lasted {at_least}{time_in_words(summary.duration_s.mean.value)} on average,"
        f" and {share.value:.0%} of them ended {_ENDINGS[ending]}.",
    ]


def of_kills(runs: xr.Dataset) -> list[str]:
    """Which type of each side did the most harm."""
    kills = runs["kills"].sum("target_type").mean("seed").to_pandas()
    return [
        f"The deadliest units of {side} were its {row.idxmax()}, with {row.max():,.1f} of its"
        f" {row.sum():,.1f} kills a run."
        for side, row in kills.iterrows()
        if row.sum() >= 0.05
    ]


def against_the_record(runs: xr.Dataset, spans: Spans) -> list[str]:
    """Where each recorded figure falls among the runs."""
    sentences = []
    if winner := about(runs).get("historical_winner"):
        sentences.append(f"The historical winner is {winner}.")
    for name, (low, high) in spans.items():
        values, shown = (
            in_runs(runs, name),
            time_in_words if name == "duration_s" else "{:g}".format,
        )
        span = " to ".join(dict.fromkeys(map(shown, (low, high))))
        counts = {"less": values < low, "just that": (low <= values) & (values <= high)}
        counts["more"] = values > high
        parts = [f"{word} in {each.sum():,}" for word, each in counts.items() if each.any()]
        sentences.append(
            f"The record gives {span} for the {outcome_in_words(name)};"
            f" the model gives {', '.join(parts)} of the runs."
        )
    return sentences
