"""Finding the weapon or the sensor that a unit's file names in prose."""

import math
from collections.abc import Mapping

from rapidfuzz import fuzz

from swjax.scenario.errors import InputError, unknown
from swjax.scenario.importing import foreign, kinds
from swjax.scenario.importing.report import ImportReport, Match

_SURE_SCORE = 80  # of 100
_CALIBRE_FACTOR = 1.35  # beyond which a gun is one of another kind
# These words say what sort of thing it is, and so nothing of which one.
_GENERIC = {
    "gun",
    "main",
    "launcher",
    "missile",
    "system",
    "machine",
    "cannon",
    "mm",
    "m",
    "mk",
    "x",
}


class Matcher:
    """The user's own choices come first, then the scenario's assignments, and then the names."""

    def __init__(
        self,
        catalogue: foreign.Catalogue,
        assigned: Mapping[str, str],
        chosen: Mapping[str, str | None],
        report: ImportReport,
    ) -> None:
        self._catalogue, self._assigned, self._report = catalogue, assigned, report
        self._chosen, known = chosen, [*catalogue.weapons, *catalogue.sensors]
        for name, entry in chosen.items():
            if entry not in (None, *known):
                raise InputError(
                    f"the match for {name}: {unknown('weapon or sensor', entry, known)}"
                )
        self.kinds = {
            key: kinds.kind_of(each, self.rounds_of(each))
            for key, each in catalogue.weapons.items()
        }

    def rounds_of(self, weapon: foreign.Weapon) -> list[foreign.Ammunition]:
        stocked = self._catalogue.ammunition
        return [stocked[each] for each in weapon.compatible_ammo if each in stocked]

    def weapon(self, name: str, carrier: str) -> tuple[foreign.Weapon, str] | None:
        """With its kind. The carrier is one of `kinds.UNLIKELY_ON`."""
        weapons, found = self._catalogue.weapons, self._weapon_for(name, carrier)
        self._report.match(found)
        if found.entry is None:
            return None
        kind, named = self.kinds[found.entry], kinds.kinds_named(name) or ()
        return weapons[found.entry], named[0] if kind == "other_missile" and len(
            named
        ) == 1 else kind

    def _weapon_for(self, name: str, carrier: str) -> Match:
        weapons = self._catalogue.weapons
        if name in self._chosen:
            return self._chosen_for(name, weapons, "weapon")
        if kinds.kinds_named(name) == ():
            return Match(name, None, "nothing", "it is not a weapon")
        fitting = {key: each for key, each in weapons.items() if self._could_be(name, each)}
        # A missile of no known kind is taken on its name alone.
        vague = {key for key in fitting if self.kinds[key] == "other_missile"}
        assigned, note = self._assigned.get(name), ""
        if assigned in fitting:
            is_known = kinds.kinds_named(name) or _score(name, weapons[assigned].display_name) > 50
            if is_known:
                return Match(name, assigned, "assignment")
            return Match(name, assigned, "weak", "assigned, but the name does not show its kind")
        if assigned:
            why = "is of another kind" if assigned in weapons else "does not exist"
            note = f"the scenario assigns {assigned}, which {why}"
        calibre_mm = kinds.calibre_named_mm(name)
        scores = {
            key: max(_score(name, each.display_name), _score(name, key))
            - 50 * _log_ratio(calibre_mm, each.caliber_mm)
            for key, each in fitting.items()
        }
        named = kinds.kinds_named(name)
        is_kind_clear = named is not None and named != kinds.MISSILES
        if named and len(named) > 1:
            vague |= {key for key in fitting if self.kinds[key] in kinds.UNLIKELY_ON[carrier]}
        if named and "cannon" in named and not calibre_mm:
            vague |= {key for key in fitting if self.kinds[key] == "machine_gun"}
        scores = {key: s for key, s in scores.items() if s >= _SURE_SCORE or key not in vague}
        return _best(name, scores, is_kind_clear, note)

    def _could_be(self, name: str, weapon: foreign.Weapon) -> bool:
        named, kind = kinds.kinds_named(name), self.kinds[weapon.weapon_id]
        if named is not None and kind not in named:
            return kind == "other_missile" and not set(named).isdisjoint(kinds.MISSILES)
        is_a_gun = kind in (*kinds.GUNS, "machine_gun")
        apart = _log_ratio(kinds.calibre_named_mm(name), weapon.caliber_mm)
        return not is_a_gun or apart <= math.log(_CALIBRE_FACTOR)

    def sensor(self, name: str) -> foreign.Sensor | None:
        sensors, types = self._catalogue.sensors, kinds.sensor_types_named(name)
        scores = {
            key: max(_score(name, each.display_name), _score(name, key))
            for key, each in sensors.items()
            if types is None or each.sensor_type.upper() in types
        }
        if name in self._chosen:
            found = self._chosen_for(name, sensors, "sensor")
        else:
            found = _best(name, scores, types is not None, "")
        self._report.match(found)
        return sensors[found.entry] if found.entry else None

    def _chosen_for(self, name: str, entries: Mapping[str, object], what: str) -> Match:
        if (entry := self._chosen[name]) not in (None, *entries):
            raise InputError(f"the match for {name}: {unknown(what, entry, entries)}")
        return Match(name, entry, "your file")


def _best(name: str, scores: dict[str, float], is_kind_clear: bool, note: str) -> Match:
    """A poor likeness will do only among entries of the right kind."""
    best = max(scores, key=scores.__getitem__, default=None)
    if best is not None and scores[best] >= _SURE_SCORE:
        return Match(name, best, "name", note)
    if best is not None and is_kind_clear:
        return Match(name, best, "weak", note or "the likest of its kind")
    return Match(name, None, "nothing", note or "nothing in the data folder is like it")


def _score(name: str, other: str) -> float:
    """From 0 to 100. A name wholly within the other scores 100, unless it has only one word."""
    first, second = (set(kinds.words_of(each).split()) - _GENERIC for each in (name, other))
    measure = fuzz.token_set_ratio if min(len(first), len(second)) > 1 else fuzz.token_sort_ratio
    telling = measure(" ".join(first), " ".join(second)) if first and second else 0
    return 0.8 * telling + 0.2 * fuzz.ratio(kinds.words_of(name), kinds.words_of(other))


def _log_ratio(named_mm: float | None, calibre_mm: float) -> float:
    return abs(math.log(named_mm / calibre_mm)) if named_mm and calibre_mm else 0.0
