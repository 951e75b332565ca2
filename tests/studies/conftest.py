import pytest

from swjax.ensemble.study import spool


@pytest.fixture
def small_parts(monkeypatch):
    """A part for every few runs."""
    monkeypatch.setattr(spool, "PART_BYTES", 1)
