"""What the docs show is what the product does."""

import re
from pathlib import Path

import nbformat
import pytest
import yaml

import swjax
from tests import notebooks, reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_reference_is_up_to_date():
    assert reference.FILE.read_text(encoding="utf-8") == reference.page()


def test_the_example_scenario_loads():
    example = blocks(ROOT / "docs" / "scenarios.md", "yaml")[0]
    assert swjax.load(yaml.load(example, yaml.BaseLoader)).get("sides.red.groups.tanks.count") == 10


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists()


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {})


@pytest.mark.full
@pytest.mark.parametrize("path", notebooks.ALL, ids=lambda path: path.stem)
def test_notebooks_run(path, tmp_path, monkeypatch):
    monkeypatch.setenv("SWJAX_QUICK", "1")
    notebooks.execute(path, tmp_path)


@pytest.mark.parametrize("path", notebooks.ALL, ids=lambda path: path.stem)
def test_notebooks_are_stored_with_small_outputs(path):
    cells = [each for each in nbformat.read(path, 4).cells if each.cell_type == "code"]
    assert [each.execution_count for each in cells] == list(range(1, len(cells) + 1))
    assert path.stat().st_size < 700_000
