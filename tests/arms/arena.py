"""Combined-arms battles for tests, all padded to one program, which takes minutes to compile."""

import dataclasses
import functools
from pathlib import Path

import jax
import numpy as np

import swjax
from swjax.engine.systems import System
from swjax.ensemble.alignment import align
from swjax.ensemble.program import compile_segment, default_device
from swjax.ensemble.segment import Task
from swjax.scenario.library import overlay
from swjax.scenario.source import source_of

BUNDLED = (
    "artillery_duel", "air_raid", "missile_salvo", "submarine_hunt", "river_crossing",
    "supply_line",
)  # fmt: skip
FORMED = (
    "cavalry_charge", "shoving_match", "flank_attack", "infantry_square", "musket_volleys",
    "skirmish_screen", "muddy_field", "parade_ground",
)  # fmt: skip
# Short fights in which every kind of key has a part.
_FOLDER = Path(__file__).parents[1] / "scenarios"
DRILLS = {name: _FOLDER / f"{name}.yaml" for name in ("land", "rear", "air", "sea")}
FORMED_DRILL = _FOLDER / "ranks.yaml"
CHUNK = 32
SWITCHES = ("engine.scan_scheduling", "engine.lod", "engine.aggregation")
ALL_SWITCHES = dict.fromkeys(SWITCHES, True)

_PLAIN = {"signature": "cube", "men": 1, "speed_m_s": 10, "catastrophic_share": 1}
_SHELL = {
    "kind": "explosive", "flight": "ballistic", "against": ["infantry", "soft_vehicle"],
    "max_range_m": 7000, "muzzle_m_s": 500, "penetration_mm": 100, "lethality": 1,
    "lethal_area_m2": 2 * np.pi * 20**2, "packed_kg": 50,
}  # fmt: skip
_MISSILE = {
    "kind": "explosive", "flight": "homing", "against": ["ship"], "max_range_m": 12_000,
    "muzzle_m_s": 300, "guidance_error_m": 1e-6, "penetration_mm": 100, "lethality": 1,
    "warhead_kg": 1,
}  # fmt: skip
# Ideal equipment: it sees at once, hits what it aims at, and destroys what it hits.
CATALOGUE = {
    "signatures": {"cube": {"length_m": 2, "width_m": 2, "height_m": 2, "visual_contrast": 0.3}},
    "sensors": {
        "sight": {"kind": "visual", "cycles_per_mrad": 1000},
        "radar": {
            "kind": "radar", "power_w": 1e9, "pulse_s": 1e-5, "gain_db": 35, "frequency_hz": 3e9,
            "scan_interval_s": 0.001, "false_alarm_chance": 1e-30,
        },
    },
    "weapons": {"launcher": {"aim_s": 1, "shot_interval_s": 2}},
    "ammunition": {
        "shell": _SHELL,
        "shot": _SHELL | {"flight": None, "against": ["soft_vehicle", "ship"], "warhead_kg": 1},
        "missile": _MISSILE,
        "sam": _MISSILE | {"flight": "command", "against": ["aircraft"], "muzzle_m_s": 800},
        "interceptor": _MISSILE | {"flight": "command", "against": ["missile"], "muzzle_m_s": 5000},
    },
    "units": {
        "car": {"target_class": "soft_vehicle", **_PLAIN},
        "man": {"target_class": "infantry", "signature": "cube", "men": 1, "speed_m_s": 2},
        "scout": {"like": "car", "sensors": ["sight"]},
        "gunner": {"like": "scout", "weapons": {"launcher": {"rounds": {"shot": 100}}}},
        "gun": {"like": "car", "weapons": {"launcher": {"rounds": {"shell": 100}}}},
        "dish": {"like": "car", "sensors": ["radar"]},
        "battery": {"like": "dish", "weapons": {"launcher": {"rounds": {"sam": 20}}}},
        "plane": {
            "target_class": "aircraft", **_PLAIN, "speed_m_s": 100, "altitude_m": 1000,
            "endurance_s": 3600, "turn_deg_s": 10, "climb_m_s": 50, "turnaround_s": 30,
        },
        "hull": {
            "target_class": "ship", "signature": "cube", "men": 1000, "speed_m_s": 10,
            "staying_power_kg": 10,
        },
    },
}  # fmt: skip


def ground(west, east, changes=None, **sections):
    """Flat, clear ground, 8 km square, with perfect aim and no morale. Sides are their groups."""
    data = {
        "tick_s": 1,
        "terrain": {"size_m": [8000, 8000]},
        "weather": {"visibility_m": 1e9},
        "end": {"time_limit_s": 10_000},
        "sides": {
            name: {"report_delay_s": 0, "groups": groups}
            for name, groups in (("west", west), ("east", east))
        },
        "catalogue": CATALOGUE,
        "model": {
            "detection": {"search_time_s": 0.001},
            "fire": {"aim_error_mrad": 0, "aim_time_spread": 0, "area_per_man_m2": 0.1},
            "morale": {"shake_per_min": 0},
            "bursts": {"salvo_weight": 1000},
        },
    }
    battle = swjax.load(overlay(data, sections))
    return battle.set(changes) if changes else battle


def at(unit, x, y=4000, **keys):
    """One group, named as its unit type."""
    return {unit: {"unit": unit, "at_m": [x, y], "facing_deg": 90, **keys}}


def go(*points, do="advance", **keys):
    return {"orders": [{"do": do, "waypoints_m": list(points), **keys}]}


FAR_AWAY = at("man", 7950, 50)  # an enemy who takes no part


def _padded(battles):
    structure, leaves = align(battles)
    return jax.tree.unflatten(structure, leaves[0])


@functools.cache
def template():
    """Has every system, and the largest of every shape."""
    sources = [source_of(swjax.load(e)).edited(ALL_SWITCHES) for e in (*BUNDLED, *DRILLS.values())]
    town = {"polygon_m": [[0, 0], [99, 0], [0, 99]]}
    terrain = {"cell_m": 25, "buildings": {"town": town}}
    square = source_of(ground(at("man", 1000), FAR_AWAY, terrain=terrain))
    widest = _padded([each.arrays() for each in (*sources, square)])
    assert widest.world.systems == ~(System.RANKS | System.VOLLEYS)
    return widest


@functools.cache
def formed_template():
    """The same for battles of soldiers, which have a program of their own."""
    square = swjax.load("parade_ground").set({"terrain.size_m": [400, 400], "terrain.cell_m": 3})
    battles = [*map(swjax.load, (*FORMED, FORMED_DRILL)), square]
    return _padded([source_of(each).arrays() for each in battles])


def padded(battle, roster=None):
    widest = formed_template() if battle.world.has(System.RANKS) else template()
    battle = source_of(battle).arrays()
    forces = battle.forces.replace(roster=jax.device_get(roster or battle.forces.roster))
    battle = _padded([dataclasses.replace(battle, forces=forces), widest])
    pairs = zip(jax.tree.leaves_with_path(battle), jax.tree.leaves(widest), strict=True)
    assert not [place for (place, leaf), most in pairs if leaf.shape != most.shape][:1]
    return jax.device_put(battle)


def _segments(battle, seeds, ticks):
    """The states of a chunk after each further number of ticks."""
    program = compile_segment(Task(), battle, CHUNK, default_device())
    runs = jax.tree.map(lambda leaf: np.zeros(leaf.shape, leaf.dtype), program.runs)
    for number, count in enumerate(ticks):
        restart = np.full(CHUNK, number == 0)
        runs, reports = program.call(battle, [], runs, restart, seeds, np.int32(count))
        yield jax.tree.map(np.array, (runs.state, reports.outcome))


class Fight:
    """Some seeds of a battle at some times. Arrays are by [time, seed, ...], or by [seed, ...]."""

    def __init__(self, battle, times_s, seeds=CHUNK, roster=None):
        self.scenario, self.battle = source_of(battle).scenario, padded(battle, roster)
        self.times_s = np.asarray(times_s)
        ticks = np.diff(np.rint(np.atleast_1d(times_s) / self.scenario.tick_s), prepend=0)
        seeds = np.arange(seeds) if isinstance(seeds, int) else np.asarray(seeds)
        chunks = np.resize(seeds, (-(-len(seeds) // CHUNK), CHUNK)).astype(np.uint32)
        by_chunk = [
            jax.tree.map(lambda *each: np.stack(each), *_segments(self.battle, chunk, ticks))
            for chunk in chunks
        ]
        when = slice(None) if self.times_s.ndim else 0
        self.state, self.outcome = jax.tree.map(
            lambda *each: np.concatenate(each, 1)[when, : len(seeds)], *by_chunk
        )

    def _slots(self, side, group):
        groups = self.scenario.sides[side].groups
        counts = {name: self.scenario.slots_of(each) for name, each in groups.items()}
        first = sum(list(counts.values())[: list(counts).index(group)])
        return first if counts[group] == 1 else slice(first, first + counts[group])

    def _of(self, table, side, *rest):
        before = (slice(None),) * (1 + self.times_s.ndim)
        return jax.tree.map(lambda leaf: leaf[(*before, side, *rest)], table)

    def side(self, name):
        return self._of(self.state.sides, list(self.scenario.sides).index(name))

    def units(self, path):
        """The state of `side.group`. A group of one has no axis of units."""
        side, group = path.split(".")
        index = list(self.scenario.sides).index(side)
        return self._of(self.state.sides.units, index, self._slots(side, group))

    def known(self, path, part="contacts"):
        """What the enemy knows of `side.group`."""
        side, group = path.split(".")
        index = 1 - list(self.scenario.sides).index(side)
        return self._of(getattr(self.state.sides, part), index, self._slots(side, group))

    def found(self, path):
        return self.known(path).seen_ms >= 0

    def metres(self, table):
        """Of any table with fine coordinates, as x + iy."""
        return (table.fine_x + 1j * table.fine_y) / float(self.battle.world.fine_per_m)

    def place(self, path):
        return self.metres(self.units(path))

    def first_s(self, happened):
        """By seed, the first of the times at which something holds, or infinity."""
        return np.where(happened.any(0), self.times_s[happened.argmax(0)], np.inf)

    @property
    def fingerprints(self):
        return [f"{high:08x}{low:08x}" for high, low in self.outcome.fingerprint]


def to_the_end(battle, seeds=CHUNK):
    return Fight(battle, battle.get("end.time_limit_s"), seeds)


def assert_greater(more, less):
    """By over four standard errors, of the difference on common seeds."""
    gap = np.reshape(np.asarray(more, float) - np.asarray(less, float), (len(more), -1)).mean(1)
    assert gap.mean() > 4 * gap.std(ddof=1) / len(gap) ** 0.5
