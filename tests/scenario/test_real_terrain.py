"""Maps cut from rasters and GeoJSON."""

import base64
import json
import math
import os
import sys
import zipfile
import zlib
from pathlib import Path

import jax
import numpy as np
import pytest
import rasterio
import rasterio.shutil
import rasterio.warp
import shapely
import yaml

import swjax
from swjax import InputError
from swjax.scenario import elevation, elevation_file, limits
from swjax.scenario.projection import MapFrame
from swjax.scenario.source import source_of
from tests.battles import load_text

LATITUDE, LONGITUDE, WIDTH_M, DEPTH_M = 44.3, -71.3, 3000, 2000
FRAME = MapFrame(LATITUDE, LONGITUDE, WIDTH_M, DEPTH_M)
GROUPS = {"a": [100, 100], "b": [300, 100]}


def scenario(**terrain):
    place = {"size_m": [WIDTH_M, DEPTH_M], "latitude_deg": LATITUDE, "longitude_deg": LONGITUDE}
    sides = {
        side: {"groups": {"tank": {"unit": "t55", "at_m": at_m, "facing_deg": 0}}}
        for side, at_m in GROUPS.items()
    }
    return {"terrain": place | terrain, "sides": sides}


def load(**terrain):
    return swjax.load(scenario(**terrain))


def terrain_of(battle):
    return source_of(battle).scenario.terrain


def heights_m(battle, east_m, north_m):
    return elevation.real_heights_m(terrain_of(battle), np.array(east_m), np.array(north_m))


def same_arrays(first, second):
    return all(map(np.array_equal, jax.tree.leaves(first), jax.tree.leaves(second)))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def slope_m(east_m, north_m):
    """Bilinear, and steep enough that half a pixel's slip is metres of height."""
    return 900 + 0.3 * east_m - 0.2 * north_m + 2e-5 * east_m * north_m


def write_raster(crs="EPSG:32619", pixel=30.0, *, turn_deg=0, flip=1, edit=None, **settings):
    """`slope_m` on 240 pixels a side, centred on the map."""
    (x,), (y,) = rasterio.warp.transform("EPSG:4326", crs, [LONGITUDE], [LATITUDE])
    cos, sin = (pixel * f(math.radians(turn_deg)) for f in (math.cos, math.sin))
    axes = np.array([[cos, sin * flip], [sin, -cos * flip]])
    corner = [x, y] - axes @ [120, 120]
    centres = np.stack(np.meshgrid(*[np.arange(240) + 0.5] * 2), -1) @ axes.T + corner
    values = slope_m(*FRAME.to_map(centres, crs).T).reshape(240, 240)
    profile = {"width": 240, "height": 240, "count": 1, "dtype": "float32", "crs": crs}
    profile["transform"] = rasterio.Affine(*axes[0], corner[0], *axes[1], corner[1])
    with rasterio.open(
        "dem.tif", "w", driver="GTiff", **profile | settings.pop("profile", {})
    ) as f:
        f.write(values if edit is None else edit(values), 1)
        for key, value in settings.items():
            setattr(f, key, [value])
    return "dem.tif"


def assert_is_the_slope(battle):
    east_m, north_m = np.linspace(0, WIDTH_M, 41), np.linspace(0, DEPTH_M, 37)
    wanted_m = slope_m(*np.meshgrid(east_m, north_m))
    np.testing.assert_allclose(heights_m(battle, east_m, north_m), wanted_m, atol=0.12)


def test_the_map_is_in_true_metres_from_its_south_west_corner():
    # On WGS 84 a degree of latitude at 45 degrees is 111,131.8 m, and one of longitude 78,846.8 m.
    points_m = MapFrame(45, 10, 4000, 3000).to_map([[10, 45], [10, 45.01], [9.99, 45]])
    wanted_m = [[2000, 1500], [2000, 1500 + 1111.318], [2000 - 788.468, 1500]]
    np.testing.assert_allclose(points_m, wanted_m, atol=0.06)


@pytest.mark.parametrize(
    ("raster", "cell_m"),
    [
        ({}, 30),
        ({"crs": "EPSG:4326", "pixel": 1 / 3600}, 22.2),
        ({"crs": "EPSG:3857", "pixel": 50}, 35.7),
        ({"crs": "EPSG:3437", "pixel": 100}, 30.5),  # in feet
        ({"crs": "EPSG:5070", "turn_deg": 25, "flip": -1}, 29.8),
    ],
)
def test_a_known_surface_comes_through_any_projection(raster, cell_m):
    battle = load(elevation_file=write_raster(**raster))
    assert_is_the_slope(battle)
    assert battle.get("terrain.heights.cell_m") == pytest.approx(cell_m, abs=0.11)


def test_the_engine_stands_on_the_real_heights_plus_any_hills():
    hill = {"at_m": [900, 600], "radius_m": 500, "height_m": 50}
    battle = load(elevation_file=write_raster(), hills={"knoll": hill})
    height_cm = np.asarray(battle.world.terrain.ground.height_cm)
    assert height_cm[20, 30] / 100 == pytest.approx(slope_m(900, 600) + 50, abs=0.1)
    assert height_cm[60, 90] / 100 == pytest.approx(slope_m(2700, 1800), abs=0.1)
    assert height_cm[60, -1] == height_cm[60, 100]


@pytest.mark.parametrize(
    "raster",
    [
        {"edit": lambda z: (z - 500) / 0.02, "scales": 0.02, "offsets": 500},
        {"edit": lambda z: z / 0.3048, "units": "ft"},
        {"edit": lambda z: z * 3937 / 1200, "profile": {"crs": "EPSG:32619+6360"}},
    ],
)
def test_scale_offset_and_feet(raster):
    assert_is_the_slope(load(elevation_file=write_raster(**raster)))


def test_cells_follow_the_scenario_up_to_the_limit(monkeypatch):
    assert load(elevation_file=write_raster(), cell_m=70).get("terrain.heights.columns") == 44
    narrow = load(elevation_file="dem.tif", cell_m=2, size_m=[3000, 200])
    assert narrow.get("terrain.heights.columns") == limits.ELEVATION_CELLS + 1
    monkeypatch.setattr(elevation_file, "_MOST_PIXELS", 36)  # so that it is averaged down
    averaged = load(elevation_file="dem.tif", cell_m=80)
    assert heights_m(averaged, [700], [1300]) == pytest.approx(slope_m(700, 1300), abs=0.5)


def with_void(row, column, mark):
    def edit(values):
        values[row, column] = mark
        return values

    return edit


@pytest.mark.parametrize(("mark", "nodata"), [(0, 0), (np.nan, None), (-32768, None)])
def test_a_void_is_refused_only_within_the_map(mark, nodata):
    raster = {"crs": "EPSG:4326", "pixel": 0.0004, "profile": {"nodata": nodata}}
    write_raster(edit=with_void(110, 130, mark), **raster)
    with pytest.raises(InputError, match=r"voids.*latitude 44\.3038, longitude -71\.2958.*fill"):
        load(elevation_file="dem.tif", cell_m=500)
    write_raster(edit=with_void(96, 130, mark), **raster)  # a pixel north of the map
    assert_is_the_slope(load(elevation_file="dem.tif"))


@pytest.mark.parametrize(
    ("raster", "terrain", "message"),
    [
        ({}, {"size_m": [9000, 2000]}, r"outside the raster, at latitude 44\.\d+, longitude -71"),
        ({}, {"longitude_deg": 71.3}, "outside the raster.*west are negative"),
        ({}, {"latitude_deg": 0, "longitude_deg": 21}, "outside the raster"),
        ({"profile": {"crs": None}}, {}, "no coordinate system"),
        ({"profile": {"count": 3}}, {}, "3 bands"),
        ({"units": "K"}, {}, "heights in 'K'"),
        ({}, {"latitude_deg": None}, "latitude_deg: missing"),
        ({}, {"elevation_file": "none.tif"}, "no file"),
        ({}, {"elevation_file": "."}, "no file"),
        ({}, {"elevation_file": "file:///dem.tif"}, "not a local file"),
        ({}, {"elevation_file": "/vsimem/dem.tif"}, "not a local file"),
        ({}, {"elevation_file": "virtual.tif"}, "neither a GeoTIFF nor"),
    ],
)
def test_bad_rasters(raster, terrain, message):
    rasterio.shutil.copy(write_raster(**raster), "virtual.tif", driver="VRT")
    with pytest.raises(InputError, match=message):
        load(**{"elevation_file": "dem.tif"} | terrain)


@pytest.mark.parametrize("name", ["S01E179.hgt", "S01E179.SRTMGL3.hgt.zip"])
def test_an_srtm_tile_has_its_samples_on_whole_seconds(name):
    tile = np.add.outer(3 * np.arange(1201), 2 * np.arange(1201)).astype(">i2").tobytes()
    Path("S01E179.hgt").write_bytes(tile)
    with zipfile.ZipFile("S01E179.SRTMGL3.hgt.zip", "w") as archive:
        archive.writestr("S01E179.hgt", tile)
    battle = load(elevation_file=name, latitude_deg=-0.25, longitude_deg=179.5)
    assert heights_m(battle, [1500], [1000]) == pytest.approx(3 * 300 + 2 * 600, abs=0.1)


@pytest.mark.parametrize(
    "stream",
    [
        b"not zlib",
        zlib.compress(bytes(16))[:-2],
        *(zlib.compress(bytes(n)) for n in (8, 20, 10**7)),
    ],
    ids=["noise", "cut short", "one row", "half a row", "too many rows"],
)
def test_damaged_heights(stream):
    with pytest.raises(InputError, match=r"terrain\.heights\.data: is damaged"):
        load(heights={"cell_m": 100, "columns": 2, "data": base64.b64encode(stream).decode()})


def degrees(points_m, crs="EPSG:4326"):
    return FRAME.from_map(points_m, crs).tolist()


def box(west, south, east, north):
    return degrees([[west, south], [east, south], [east, north], [west, north], [west, south]])


def feature(form, coordinates, **properties):
    geometry = {"type": form, "coordinates": coordinates}
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def line(points_m=((500, 500), (900, 700)), **properties):
    return feature("LineString", degrees(points_m), **properties)


def patch(bounds_m=(1000, 1000, 1400, 1300), **properties):
    return feature("Polygon", [box(*bounds_m)], **properties)


def write_features(*features, **members):
    collection = {"type": "FeatureCollection", "features": features} | members
    Path("map.geojson").write_text(json.dumps(collection), encoding="utf-8-sig")
    return "map.geojson"


def imported(*features, **members):
    return terrain_of(load(features_file=write_features(*features, **members)))


def covered(entries):
    return shapely.union_all([shapely.Polygon(each.polygon_m) for each in entries.values()])


def test_each_kind_fills_its_section():
    terrain = imported(
        patch(kind="Area", name="St. Mary's", Cover=0.3, going=None, closed_to="vehicles", fid=7),
        patch(kind="building", height_m="12"),
        patch(kind="minefield", name="gap", laid_by="a"),
        patch(kind="Hull-down"),
        line(kind="wire", name="gap"),
        line(kind="berm", width_m=6, height_m=2),
        *(line(kind=kind, name="x") for kind in ("trench", "water", "road", "ditch", "route")),
        line(kind="bridge", standing=False),
        line(kind="ignore"),
        feature("Point", degrees([5, 5])[0], amenity="bench"),
        line([[-900, 0], [-500, 0]], what="unknown, but off the map"),
    )
    wood = terrain.areas["St Mary's"]
    assert (wood.cover, wood.going, wood.closed_to) == (0.3, 1, ["vehicles"])
    assert sorted(wood.polygon_m) == [[1000, 1000], [1000, 1300], [1400, 1000], [1400, 1300]]
    assert terrain.buildings["building 2"].height_m == 12
    assert list(terrain.obstacles) == ["gap 1", "gap 2", "x", "bridge 12"]
    assert not terrain.bridges["bridge 12"].standing
    assert [*terrain.hull_down, *terrain.berms] == ["hull_down 4", "berm 6"]
    for each in (terrain.trenches, terrain.water, terrain.roads):
        assert each["x"].line_m == terrain.routes["x"] == [[500, 500], [900, 700]]


def test_openstreetmap_tags():
    terrain = imported(
        line(highway="primary", bridge="yes", name="High St"),
        line(highway="track", bridge="no", name="lane"),
        line(waterway="river", width="35 m", name="river"),
        line(waterway="stream", name="brook"),
        patch(natural="water", name="lake"),
        patch(tags={"landuse": "forest", "name": "wood"}),
        patch(landuse="residential", cover=0.9, name="town"),
        patch(building="church", height="21", name="church"),
    )
    assert list(terrain.bridges) == ["High St"]
    assert terrain.roads["High St"].going > terrain.roads["lane"].going
    assert {name: each.width_m for name, each in terrain.water.items()} == {
        "river": 35,
        "lake": None,
    }
    assert terrain.areas["brook"].going < 1
    assert terrain.areas["wood"].concealment > 0
    assert (terrain.areas["town"].cover, terrain.buildings["church"].height_m) == (0.9, 21)


def test_holes_bow_ties_and_overhangs_keep_their_ground():
    rings = [box(-500, 200, 1000, 1200), box(200, 400, 400, 600), box(600, 700, 800, 900)]
    bow_tie = degrees([[2000, 0], [2400, 400], [2400, 0], [2000, 400]])
    with_altitude = [[*each, 350.0] for each in bow_tie]
    areas = imported(feature("MultiPolygon", [rings, [with_altitude]], kind="area", name="w")).areas
    assert list(areas) == [f"w {number}" for number in range(1, len(areas) + 1)]
    assert covered(areas).area == pytest.approx(1000**2 - 2 * 200**2 + 400**2 / 2, rel=1e-3)
    assert not covered(areas).intersects(shapely.multipoints([[300, 500], [700, 800], [-5, 500]]))


def test_huge_tiny_and_intricate_polygons():
    world = [[[-179, -80], [179, -80], [179, 80], [-179, 80]]]
    assert covered(imported(feature("Polygon", world, kind="area")).areas).area == 6e6
    sheds = [patch((x, 10.2, x + 0.5, 10.7), kind="area") for x in (10.2, 500, 2999.9)]
    assert len(imported(*sheds).areas) == 3
    turn = np.linspace(0, 2 * np.pi, 3000, endpoint=False)
    radius_m = 800 + 30 * (np.arange(3000) % 2)
    star_m = np.column_stack([1500 + radius_m * np.cos(turn), 1000 + radius_m * np.sin(turn)])
    lake = imported(feature("Polygon", [degrees(star_m)], kind="water")).water
    assert covered(lake).area == pytest.approx(shapely.Polygon(star_m).area, rel=1e-3)


def test_lines_are_clipped_and_routes_keep_their_direction():
    east_m = np.linspace(3500, 100, 2000)
    bends_m = np.column_stack([east_m, 1000 + 300 * np.sin(east_m / 100)])
    terrain = imported(line(bends_m, kind="route", name="r"), line(bends_m, kind="road", name="r"))
    route_m, road = terrain.routes["r"], shapely.LineString(terrain.roads["r"].line_m)
    assert 40 < len(route_m) <= 63
    assert (route_m[0][0], route_m[-1][0]) == (3000, 100)
    assert road.distance(shapely.points(bends_m[east_m < 3000])).max() < WIDTH_M / 4000


def test_a_lone_feature_with_a_legacy_crs():
    road = feature("LineString", degrees([[500, 500], [900, 700]], "EPSG:32619"), kind="road")
    road["crs"] = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32619"}}
    Path("road.json").write_text(json.dumps(road))
    roads = terrain_of(load(features_file="road.json")).roads
    assert roads["road 1"].line_m == [[500, 500], [900, 700]]


def test_features_on_both_sides_of_the_antimeridian():
    halves = [[[179.99, 0], [180, 0]], [[-180, 0], [-179.99, 0]]]
    file = write_features(feature("MultiLineString", halves, kind="route", name="r"))
    route_m = load(features_file=file, latitude_deg=0, longitude_deg=180).get("terrain.routes.r")
    np.testing.assert_allclose(route_m, [[1500 - 1113.19, 1000], [1500 + 1113.19, 1000]])


def named_crs(name):
    return {"crs": {"type": "name", "properties": {"name": name}}}


@pytest.mark.parametrize(
    ("features", "members", "message"),
    [
        ([line(name="wall", barrier="wall")], {}, r"feature 1 \('wall'\) has no kind.*barrier"),
        ([line(kind="raod")], {}, "did you mean 'road'"),
        ([patch(kind="bridge")], {}, "a bridge is a line"),
        ([feature("Point", [LONGITUDE, LATITUDE], kind="building")], {}, "is a point"),
        ([patch(kind="area", cover=30)], {}, "feature 1: cover: should be less than or equal"),
        ([line(kind="minefield")], {}, "feature 1: width_m: missing"),
        ([feature("LineString", [[44.3, -71.3], [44.31, -71.3]])], {}, "touches.*longitude first"),
        ([feature("LineString", [[3e5, 5e6], [4e5, 5e6]])], {}, "not on the Earth"),
        ([feature("LineString", [[1, 2]])], {}, "feature 1 has a malformed geometry"),
        ([feature("LineString", [[1, 2], [math.nan, 3]])], {}, "feature 1"),
        ([line(kind="road")], named_crs("local grid"), "names no EPSG code"),
        ([line(kind="road")], named_crs("EPSG:999999"), "is unknown"),
        ([line(kind="road")], {"type": "Topology"}, "FeatureCollection"),
        ([line(kind="road")] * 501, {}, "501 pieces in roads"),
        ([], {}, "the file has none"),
    ],
)
def test_bad_features(features, members, message):
    with pytest.raises(InputError, match=rf"terrain\.features_file: .*{message}"):
        imported(*features, **members)


@pytest.fixture
def on_disk():
    """A scenario's file, in another folder than the current one, with both its map's files."""
    files = {
        "elevation_file": write_raster(),
        "features_file": write_features(
            patch(kind="area", name="wood", cover=0.2, going=0.5),
            *(patch((x, 100, x + 99, 200), kind="area", name="field") for x in (2000, 2200)),
            line(kind="route", name="north"),
        ),
    }
    Path("here").mkdir()
    for name in files.values():
        Path(name).rename(Path("here", name))
    own = {"wood": {"cover": 0.6}, "field": {"going": 0.8}}
    Path("here/s.yaml").write_text(yaml.safe_dump(scenario(**files, areas=own)))
    return swjax.load("here/s.yaml")


def test_the_scenario_and_settings_lay_their_keys_over_features(on_disk):
    areas = terrain_of(on_disk).areas
    assert [(e.cover, e.going) for e in areas.values()] == [(0.6, 0.5), (0, 0.8), (0, 0.8)]
    changed = on_disk.set({"terrain.areas.field 2.cover": 0.1, "terrain.routes.north.0.0": 450})
    assert [each.cover for each in terrain_of(changed).areas.values()] == [0.6, 0, 0.1]
    assert changed.get("terrain.routes.north") == [[450, 500], [900, 700]]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("terrain.areas.wood.cover", 2, r"as set: terrain\.areas\.wood\.cover: should be less"),
        ("terrain.areas.wod", {"cover": 0.1}, "did you mean 'wood'"),
        ("terrain.routes.north", None, "remove it from features_file"),
        ("terrain.heights.cell_m", 10, "comes from elevation_file"),
        ("terrain.latitude_deg", "44.299..44.301", "cannot be uncertain"),
        ("terrain.areas.field.going", "0.5..0.9", "several pieces"),
    ],
)
def test_bad_settings(on_disk, path, value, message):
    with pytest.raises(InputError, match=message):
        on_disk.set({path: value})


def test_files_are_read_again_only_for_a_new_cut_or_new_content(on_disk, monkeypatch):
    with monkeypatch.context() as blocked:
        blocked.setitem(sys.modules, "rasterio", None)
        assert on_disk.set({"weather.visibility_m": 900}).get("weather.visibility_m") == 900
        with pytest.raises(InputError, match=r"pip install 'swjax\[terrain\]'"):
            on_disk.set({"terrain.latitude_deg": LATITUDE + 0.002})
    moved = on_disk.set({"terrain.latitude_deg": LATITUDE + 0.001})  # 111.1 m north
    assert heights_m(moved, [1500], [1000]) == pytest.approx(slope_m(1500, 1111.1), abs=0.1)
    assert moved.get("terrain.routes.north.0") == pytest.approx([500, 388.9], abs=0.1)
    Path(write_raster(edit=lambda z: z + 7)).replace("here/dem.tif")
    raised = swjax.load("here/s.yaml")
    assert heights_m(raised, [0], [0]) == pytest.approx(slope_m(0, 0) + 7, abs=0.1)


def test_saved_scenarios_reopen_without_the_files_or_rasterio(on_disk, monkeypatch):
    with pytest.raises(InputError, match="read no files"):
        load_text(yaml.safe_dump(scenario(elevation_file=write_raster())), "saved")
    change = {"terrain.areas.wood.going": 0.7}
    text, changed = source_of(on_disk).to_yaml(), on_disk.set(change)
    Path("here").rename("gone")
    monkeypatch.setitem(sys.modules, "rasterio", None)
    reopened = load_text(text, "saved")
    assert terrain_of(reopened) == terrain_of(on_disk)
    assert source_of(reopened).to_yaml() == text
    assert same_arrays(reopened, on_disk)
    assert same_arrays(reopened.set(change), changed)
    for refused in ({"terrain.latitude_deg": 44.301}, {"terrain.elevation_file": None}):
        with pytest.raises(InputError, match="would cut the map again"):
            reopened.set(refused)


def test_a_building_opened_to_vehicles_stays_open_when_saved():
    file = write_features(patch(building="barn", name="barn"))
    battle = load(features_file=file, buildings={"barn": {"closed_to": None}})
    reopened = load_text(source_of(battle).to_yaml(), "saved")
    assert reopened.get("terrain.buildings.barn.closed_to") is None


@pytest.fixture
def real_data():
    if "SWJAX_TEST_DATA" not in os.environ:
        pytest.skip("SWJAX_TEST_DATA does not name the folder of real elevation rasters")
    return Path(os.environ["SWJAX_TEST_DATA"], "terrain")


def test_mount_washington(real_data):
    battle = load(elevation_file=real_data / "N44W072.hgt.zip", size_m=[12_000, 10_000])
    east_m, north_m = np.arange(0, 12_000, 10.0), np.arange(0, 10_000, 10.0)
    ground_m = heights_m(battle, east_m, north_m)
    row, column = np.unravel_index(ground_m.argmax(), ground_m.shape)
    summit_m = MapFrame.of(terrain_of(battle)).to_map([-71.3033, 44.2708])[0]
    assert ground_m.max() == pytest.approx(1908, abs=10)
    assert math.dist(summit_m, (east_m[column], north_m[row])) < 70


@pytest.mark.parametrize(("row", "column", "height_m"), [(200, 200, 1468.16), (390, 97, 2580.73)])
def test_jasper(real_data, row, column, height_m):
    x, y = 310_009.865 + 100 * (column + 0.5), 5_919_989.109 - 100 * (row + 0.5)
    (longitude,), (latitude,) = rasterio.warp.transform("EPSG:3402", "EPSG:4326", [x], [y])
    place = {"latitude_deg": latitude, "longitude_deg": longitude, "size_m": [1000, 1000]}
    battle = load(elevation_file=real_data / "jasper_srtm.tif", **place)
    assert heights_m(battle, [500], [500]) == pytest.approx(height_m, abs=0.06)
