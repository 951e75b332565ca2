"""The templates in `page/`. Whatever goes into them is escaped."""

import base64
import functools
from importlib import resources

import jinja2


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("swjax.view", "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda data: base64.b64encode(data).decode()
    environment.globals["source"] = source
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def source(name: str) -> str:
    """A script or a style sheet."""
    return resources.files("swjax.view").joinpath("page", name).read_text(encoding="utf-8")
