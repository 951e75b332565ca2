"""A scenario as written and as validated, and building it again with changes."""

import contextlib
import dataclasses
import difflib
import functools
from collections.abc import Iterator, Mapping
from typing import Any

import jax
import numpy as np
import yaml

from swjax.engine.battle import Battle
from swjax.engine.rules import Rules
from swjax.engine.state import State
from swjax.scenario import map_files, paths
from swjax.scenario.branching import Branch, settled_facings
from swjax.scenario.build import build
from swjax.scenario.catalogue import KINDS
from swjax.scenario.errors import InputError, PlacedError, dotted, unknown
from swjax.scenario.forces import group_names
from swjax.scenario.library import self_contained
from swjax.scenario.numbers import Domain, domain_at, numbers_in
from swjax.scenario.outfits import used_entries
from swjax.scenario.reading import Document
from swjax.scenario.schema import Scenario
from swjax.scenario.uncertainty import Uncertainty, extract_distributions
from swjax.scenario.validation import validate


@dataclasses.dataclass(frozen=True)
class ScenarioSource:
    """`scenario` has the defaults and the catalogue filled in, and medians for uncertain inputs."""

    name: str
    document: Document
    changed: tuple[str, ...]
    scenario: Scenario
    uncertainty: Uncertainty
    rules: Rules = dataclasses.field(default_factory=Rules)
    branch: Branch | None = None

    @property
    def is_uncertain(self) -> bool:
        return bool(self.uncertainty.paths)

    def edited(self, changes: Mapping[str, Any]) -> "ScenarioSource":
        """Edit the data as written and validate it again, exactly as an edited file would be."""
        if not changes:
            return self
        data, changed = self.document.data, (*self.changed, *changes)
        if self.scenario.posterior:  # or it would override the change
            kept = {
                p: v
                for p, v in self.scenario.posterior.items()
                if not paths.meets(p, tuple(changes))
            }
            data = data | {"posterior": kept}
        with _located(self.document, changed):
            data = _with_values(data, self._complete, changes)
            map_files.check_changes(self.document, changes)
        source = validated(self.name, dataclasses.replace(self.document, data=data), changed)
        return dataclasses.replace(source, rules=self.rules, branch=self.branch)

    def arrays(self) -> Battle:
        """The battle, as NumPy arrays."""
        with _located(self.document, self.changed):
            battle = Battle(*build(self.scenario))
            for side, _ in self.rules.commanders:
                if side not in self.scenario.sides:
                    raise InputError(unknown("side", side, self.scenario.sides))
            for stage in self.rules.idle_stages(battle.world.systems):
                raise InputError(f"{stage}: this battle has no such stage; choose another")
        start = self.branch.start_of(battle, self.changed) if self.branch else None
        rules = self.rules.with_groups(group_names(self.scenario))
        return dataclasses.replace(battle, start=start, rules=rules)

    def build_with(self, changes: Mapping[str, Any]) -> Battle:
        """The battle with some changes, on the default device."""
        source = self.edited(changes)
        # Try each uncertain input at both its ends now, rather than fail in the middle of a run.
        for path, ends in source.uncertainty.ends().items():
            for end in ends:
                source.edited({path: end}).arrays()
        on_device: Battle = jax.device_put(source.arrays())
        return dataclasses.replace(on_device, source=source)

    def build_under(self, rules: Rules) -> Battle:
        """The battle with the user's own stages and commanders."""
        return dataclasses.replace(self, rules=rules).build_with({})

    def build_from(self, state: State) -> Battle:
        """The battle from a state onward."""
        source = self.edited(settled_facings(self.scenario))
        branch = Branch.of(source.arrays(), state, len(source.changed))
        return dataclasses.replace(source, branch=branch).build_with({})

    def get(self, path: str) -> Any:
        """The value at a dotted path."""
        with self.about_paths():
            return paths.value_at(self.scenario.model_dump(), path)

    def number(self, path: str) -> tuple[float, Domain]:
        """The value at a path that must hold a number, and what it may be."""
        place = tuple(paths.split(path))
        with self.about_paths():
            try:
                value, domain = paths.value_at(self._complete, path), domain_at(place)
            except PlacedError:
                known = (dotted(each) for each, _ in numbers_in(self.to_data()))
                if elsewhere := [each for each in known if each.endswith(f".{place[-1]}")]:
                    nearest = difflib.get_close_matches(path, elsewhere, cutoff=0)
                    raise PlacedError(
                        place, f"unknown path; did you mean {' or '.join(nearest)}?"
                    ) from None
                raise
            if domain is None:
                raise PlacedError(place, "is not a single number; choose a path that ends in one")
        return np.nan if value is None else float(value), domain

    def about_paths(self) -> contextlib.AbstractContextManager[None]:
        """Report faults in paths that were asked for, rather than in lines of the file."""
        return _located(Document(self.document.label, None), ())

    @functools.cached_property
    def _complete(self) -> dict[str, Any]:
        return self.scenario.model_dump()

    def to_data(self) -> dict[str, Any]:
        """Data that gives the same battle, whatever later defaults and catalogues may be."""
        data = self.scenario.model_dump(exclude_none=True)
        for name, building in self.scenario.terrain.buildings.items():
            # Left out, an empty one would reopen as the default, which is not empty.
            data["terrain"]["buildings"][name] |= building.model_dump(
                include={"height_m", "closed_to"}
            )
        entries, wanted = data["catalogue"], used_entries(self.scenario)
        for unit in (self.scenario.catalogue.units[name] for name in wanted["units"]):
            # What a group removes is still named by its unit's entry.
            wanted["sensors"] += unit.sensors
            wanted["weapons"] += unit.weapons
            wanted["ammunition"] += [name for m in unit.weapons.values() for name in m.rounds]
        data["catalogue"] = {"bundled": False} | {
            kind: {
                name: {key: value for key, value in entries[kind][name].items() if key != "like"}
                for name in wanted[kind]
            }
            for kind in KINDS
        }
        return data

    def to_yaml(self, *, editable: bool = False) -> str:
        """A file that gives the same runs and, if `editable`, takes changes in the same way."""
        data, uncertainty = self.to_data(), self.uncertainty
        if editable or any(path.startswith("catalogue.") for path in uncertainty.paths):
            # A figure may pass to other entries through `like`, so keep those links.
            data["catalogue"] = self_contained(self.document.data.get("catalogue", {}))
        spreads = {path: each.as_data() for path, each in uncertainty.distributions.items()}
        note = map_files.CUT_NOTE if map_files.is_cut(self.document) else ""
        return note + yaml.dump(
            _with_values(data, None, spreads),
            Dumper=yaml.CSafeDumper,
            sort_keys=False,
            default_flow_style=None,
            allow_unicode=True,
        )

    def __str__(self) -> str:
        sides, slots_of = self.scenario.sides.items(), self.scenario.slots_of
        sizes = (f"{name} {sum(map(slots_of, side.groups.values()))}" for name, side in sides)
        notes = list(self.rules.descriptions)
        if self.branch:
            notes.append(f"from {int(self.branch.state.tick) * self.scenario.tick_s:g} s")
        return ", ".join([f"{self.name}: {' v '.join(sizes)} units", *notes])


def source_of(battle: Battle) -> ScenarioSource:
    """The scenario behind a battle."""
    source = battle.require_source()
    assert isinstance(source, ScenarioSource)
    return source


def validated(name: str, document: Document, changed: tuple[str, ...] = ()) -> ScenarioSource:
    """Check a document. Raises `InputError` for its first fault."""
    with _located(document, changed):
        data, distributions = extract_distributions(document.data)
        scenario = validate(map_files.resolved(data, document.folder))
        if scenario.posterior:
            distributions = {p: d for p, d in distributions.items() if p not in scenario.posterior}
            middle = {p: np.quantile(v, 0.5, method="lower") for p, v in scenario.posterior.items()}
            data = _with_values(data, scenario.model_dump(), middle)
            scenario = validate(map_files.resolved(data, document.folder))
        uncertainty = Uncertainty(distributions, scenario.posterior)
        map_files.check_uncertain(document, scenario.terrain, uncertainty.paths)
    return ScenarioSource(name, document, changed, scenario, uncertainty)


def _with_values(data: Any, complete: Any, changes: Mapping[str, Any]) -> Any:
    for path, value in changes.items():
        data = paths.with_value(data, complete, paths.split(path), value)
    return data


@contextlib.contextmanager
def _located(document: Document, changed: tuple[str, ...]) -> Iterator[None]:
    """Say in which file, and on which line or in which setting, a fault lies."""
    try:
        yield
    except PlacedError as error:
        path = dotted(error.place)
        where = (
            f"{document.label}, as set"
            if paths.meets(path, changed)
            else document.locate(error.place)
        )
        raise InputError(": ".join(filter(None, (where, path, str(error))))) from None
