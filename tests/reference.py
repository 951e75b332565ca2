"""Writes docs/reference.md from the schema: `python -m tests.reference`."""

import json
from pathlib import Path

from swjax.scenario.library import bundled_catalogue
from swjax.scenario.numbers import full_schema

FILE = Path(__file__).parents[1] / "docs" / "reference.md"

INTRODUCTION = """# Scenario reference

Every key of a scenario file. [Writing a scenario](scenarios.md) explains how they fit together.
`python -m tests.reference` writes this page from the schema.
"""


def describe(node):
    if "$ref" in node:
        name = node["$ref"].split("/")[-1]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in node:
        return " or ".join(describe(each) for each in node["anyOf"] if each.get("type") != "null")
    if "enum" in node or "const" in node:
        return ", ".join(f"`{each}`" for each in node.get("enum") or [node["const"]])
    if node["type"] == "array":
        is_pair = node.get("maxItems") == 2
        return "[x, y]" if is_pair else f"list of {describe(node['items'])}"
    if node["type"] == "object":
        return f"name: {describe(node['additionalProperties'])}"
    if node["type"] in ("number", "integer"):
        low, high = node.get("minimum", node.get("exclusiveMinimum")), node.get("maximum")
        span = f"{low:g} or more" if high is None else f"{low:g} to {high:.10g}"
        return span + ", whole" * (node["type"] == "integer")
    kinds = {"string": "text", "boolean": "true or false", "['string', 'number']": "12 or 10..15"}
    return kinds.get(str(node["type"]), "time of day")


def section(name, schema):
    lines = [f"## {name}", "", schema.get("description", ""), ""]
    lines += ["| Key | Value | Default | Meaning |", "|---|---|---|---|"]
    for key, node in schema["properties"].items():
        default = node.get("default")
        shown = "" if default is None or isinstance(default, dict) else str(default).lower()
        shown = f"{default:.6g}" if isinstance(default, float) else shown
        shown = "required" if key in schema.get("required", ()) else shown
        lines.append(f"| `{key}` | {describe(node)} | {shown} | {node.get('description', '')} |")
    return "\n".join(lines).replace("\n\n\n\n", "\n\n") + "\n"


def page():
    schema = json.loads(json.dumps(full_schema()), parse_constant=lambda _: "unlimited")
    entries = "".join(
        f"- **{kind}**: {', '.join(f'`{name}`' for name in names)}\n"
        for kind, names in bundled_catalogue().items()
    )
    sections = [section(*each) for each in [("Scenario", schema), *schema["$defs"].items()]]
    return "\n".join([INTRODUCTION, *sections, f"## The bundled catalogue\n\n{entries}"])


if __name__ == "__main__":
    FILE.write_text(page(), encoding="utf-8")
