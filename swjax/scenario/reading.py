"""YAML as plain data in which every scalar is still text.

YAML 1.1 would read `045` as 37, `16:00` as 960, `1e3` as a word and `no` as false. Here the schema
converts each value, knowing what the key is meant to hold.
"""

import dataclasses
import unicodedata
from pathlib import Path
from typing import Any

import yaml

from swjax.scenario import limits
from swjax.scenario.errors import InputError, Place, quoted

_NULL, _MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"


@dataclasses.dataclass(frozen=True)
class Document:
    """Data, and the line on which each of its keys and items stands."""

    label: str
    data: Any
    lines: dict[Place, int] = dataclasses.field(default_factory=dict)
    folder: Path | None = None  # from which it names files; without one, it may name none
    is_cut: bool = False  # whether its map was cut from files that it no longer names
    elsewhere: dict[Place, str] = dataclasses.field(default_factory=dict)  # in another file

    def locate(self, place: Place) -> str:
        """The file, with the line of the place or of the nearest thing that contains it."""
        for enclosing in (place[:depth] for depth in range(len(place), 0, -1)):
            if enclosing in self.elsewhere:
                return self.elsewhere[enclosing]
            if enclosing in self.lines:
                return f"{self.label}:{self.lines[enclosing]}"
        return self.label


def read_file(path: Path, *, last_key_holds: bool = False) -> Document:
    """Read a YAML file in UTF-8, or in UTF-16 with a byte-order mark."""
    document = read_text(read_bytes(path), str(path), last_key_holds=last_key_holds)
    return dataclasses.replace(document, folder=path.absolute().parent)


def read_bytes(path: Path) -> bytes:
    """A file that is within the limit of size."""
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(content) > limits.FILE_BYTES:
        raise InputError(
            f"{path}: is over the limit of {limits.FILE_BYTES:,} bytes;"
            " shorten it, as by deploying units in groups rather than one by one"
        )
    return content


def read_text(
    content: str | bytes,
    label: str,
    *,
    last_key_holds: bool = False,
    most_values: int = limits.VALUES,
) -> Document:
    """Read YAML that came from `label`. A duplicate key is refused, unless `last_key_holds`."""
    lines: dict[Place, int] = {}
    try:
        _check_size(content, most_values)
        root = yaml.compose(content, yaml.CSafeLoader)
        data = None if root is None else _plain(root, (), lines, last_key_holds)
        return Document(label, data, lines)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        began = error.context_mark and f" ({error.context} from line {error.context_mark.line + 1})"
        advice = "" if isinstance(error, _RefusalError) else _SYNTAX_ADVICE
        where = f"{label}:{mark.line + 1}" if mark else label
        raise InputError(f"{where}: {error.problem}{began or ''}{advice}") from None
    except yaml.reader.ReaderError as error:
        raise InputError(
            f"{label}: byte {error.position} is not text ({error.reason}); save the file as UTF-8"
        ) from None


_SYNTAX_ADVICE = (
    "; check brackets and quotes, indent with spaces, and put a plain space after each colon"
)


class _RefusalError(yaml.MarkedYAMLError):
    def __init__(self, problem: str, where: Any) -> None:
        super().__init__(problem=problem, problem_mark=where.start_mark)


def _check_size(content: str | bytes, most_values: int) -> None:
    """Measure what the aliases would expand to, without expanding them."""
    total = 0
    anchored: dict[str | None, tuple[int, int]] = {}  # the values and the depth under each anchor
    unclosed: list[list[Any]] = []  # anchor, total when it opened, depth so far
    for event in yaml.parse(content, yaml.CSafeLoader):
        depth = 0
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchored:
                raise _RefusalError(f"define the anchor &{event.anchor} in full above this", event)
            values, depth = anchored[event.anchor]
            total += values
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = (1, 0)
            total += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append([event.anchor, total, 0])
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, total_before, inner_depth = unclosed.pop()
            depth = inner_depth + 1
            anchored[anchor] = (total - total_before, depth)
        if unclosed:
            unclosed[-1][2] = max(unclosed[-1][2], depth)
        if len(unclosed) + depth > limits.NESTING:
            raise _RefusalError(f"nested over {limits.NESTING} deep; check the brackets", event)
        if total > most_values:
            raise _RefusalError(
                f"over the limit of {most_values:,} values with aliases expanded; use fewer",
                event,
            )


def _plain(node: yaml.Node, place: Place, lines: dict[Place, int], last_key_holds: bool) -> Any:
    lines.setdefault(place, node.start_mark.line + 1)
    if not node.tag.startswith("tag:yaml.org,2002:") or "python" in node.tag:
        raise _RefusalError(f"tags such as {quoted(node.tag)} mean nothing here; remove it", node)
    if isinstance(node, yaml.ScalarNode):
        return None if node.tag == _NULL else unicodedata.normalize("NFC", node.value)
    if isinstance(node, yaml.SequenceNode):
        return [
            _plain(item, (*place, index), lines, last_key_holds)
            for index, item in enumerate(node.value)
        ]

    own: dict[str, Any] = {}
    merged: dict[str, Any] = {}
    for key_node, value in node.value:
        if not isinstance(key_node, yaml.ScalarNode):
            raise _RefusalError("a key must be a plain name", key_node)
        if key_node.tag == _MERGE:
            for parent in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                if not isinstance(parent, yaml.MappingNode):
                    raise _RefusalError("<< must be followed by a mapping's alias", key_node)
                merged = _plain(parent, place, lines, last_key_holds) | merged
            continue
        key = unicodedata.normalize("NFC", key_node.value)
        if key in own and not last_key_holds:
            first = lines[*place, key]
            raise _RefusalError(
                f"duplicate key {quoted(key)}, first on line {first}; remove or rename one",
                key_node,
            )
        lines[*place, key] = key_node.start_mark.line + 1
        own[key] = _plain(value, (*place, key), lines, last_key_holds)
    return merged | own
