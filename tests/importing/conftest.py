from pathlib import Path

import pytest
import yaml


def unit(key, domain, speed, heads, weapons, sensors, others):
    kit = [("WEAPON", weapons), ("SENSOR", sensors), ("PROPULSION", ["Engine"])]
    return others | {
        "unit_type": key, "display_name": key, "domain": domain, "max_speed": speed,
        "crew": [{"role": "COMMANDER", "skill": "EXPERT"}, {"role": "CREW", "count": heads - 1}],
        "equipment": [{"name": name, "category": sort} for sort, names in kit for name in names],
    }  # fmt: skip


def weapon(key, name, category, calibre, range_m, magazine, rounds, others):
    return others | {
        "weapon_id": key, "display_name": name, "category": category, "caliber_mm": calibre,
        "max_range_m": range_m, "magazine_capacity": magazine, "compatible_ammo": rounds,
    }  # fmt: skip


def ammunition(key, sort, penetration, others):
    return others | {"ammo_id": key, "ammo_type": sort, "penetration_mm_rha": penetration}


def sensor(key, name, sort, range_m):
    return {"sensor_id": key, "display_name": name, "sensor_type": sort, "max_range_m": range_m}


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """A data folder, whose files' names mean nothing."""
    root = tmp_path_factory.mktemp("foreign") / "data"
    makers = {"units": unit, "weapons": weapon, "ammunition": ammunition, "sensors": sensor}
    armoury = yaml.safe_load(Path(__file__).with_name("armoury.yaml").read_text())
    for era, kinds in armoury.items():
        for kind, entries in kinds.items():
            folder = (root if era == "modern" else root / "eras" / era) / kind / "any"
            folder.mkdir(parents=True)
            for number, (key, figures) in enumerate(entries.items()):
                (folder / f"{number}.yaml").write_text(yaml.dump(makers[kind](key, *figures)))
    (root / "signatures").mkdir()
    (root / "signatures" / "jet.yaml").write_text("profile_id: jet\nradar: {rcs_frontal_m2: 0.5}")
    return root
