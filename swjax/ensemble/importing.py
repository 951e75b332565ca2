"""`import_scenario`: converting a scenario of Stochastic Warfare, checking it and saving it."""

from pathlib import Path

import yaml

from swjax.ensemble.storage import check_writable, replacing
from swjax.scenario.errors import InputError
from swjax.scenario.importing.report import ImportReport
from swjax.scenario.loading import File
from swjax.scenario.reading import read_file, read_text
from swjax.scenario.source import validated


def import_scenario(
    path: File,
    out: File,
    *,
    data: File | None = None,
    matches: File | None = None,
    overwrite: bool = False,
) -> ImportReport:
    """Write a native scenario, and say what was matched, changed and left out.

    `data` is the folder of units and weapons, if it is not round the scenario. `matches` is a YAML
    file that gives names of equipment the id of a weapon or a sensor, or null for none.
    """
    from swjax.scenario.importing.converting import convert  # its schemas take time to build

    check_writable(Path(out), overwrite=overwrite)
    if Path(out).resolve() == Path(path).resolve():
        raise InputError(f"{out}: is the file to be imported; choose another name")
    chosen = (read_file(Path(matches)).data or {}) if matches else {}
    if not isinstance(chosen, dict):
        raise InputError(f"{matches}: should hold lines such as AK-47: ak47_rifle")
    converted, report = convert(Path(path), Path(data) if data else None, chosen)
    text = yaml.dump(
        converted, Dumper=_Dumper, sort_keys=False, default_flow_style=None, allow_unicode=True
    )
    validated(Path(out).stem, read_text(text, f"{path}, once converted")).build_with({})
    with replacing(Path(out)) as draft:
        draft.write_text(text, encoding="utf-8")
    return report


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        """An edit to one entry must not change another."""
        return True
