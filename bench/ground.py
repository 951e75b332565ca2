"""Battles of direct fire at any size."""

import swjax


def meeting(units, side_m=None, time_limit_s=1200):
    """Tanks and infantry that advance into each other, as densely as the yardstick's units stand.

    With `side_m` both sides are instead mixed together in one square.
    """
    size_m = side_m or max(6000, round((units * 5e5) ** 0.5))

    def side(west, east):
        west, east = (0, 1) if side_m else (west, east)
        corners = [(west, 0.02), (east, 0.02), (east, 0.98), (west, 0.98)]
        heading = 0.9 if west < 0.25 else 0.1
        orders = [{"do": "advance", "waypoints_m": [[heading * size_m, size_m / 2]]}]
        common = {"count": units // 4, "orders": orders}
        groups = {
            unit: {"unit": unit, "polygon_m": [[x * size_m, (y + up) * size_m] for x, y in corners]}
            | common
            for unit, up in (("t55", -0.01), ("rifle_squad", 0.01))
        }
        return {"groups": groups}

    relief = {"amplitude_m": 12, "wavelength_m": 4000}
    return swjax.load(
        {
            "tick_s": 5,
            "terrain": {"size_m": [size_m, size_m], "relief": relief},
            "weather": {"visibility_m": 5000},
            "end": {"time_limit_s": time_limit_s},
            "sides": {"west": side(0.02, 0.45), "east": side(0.55, 0.98)},
        }
    )
