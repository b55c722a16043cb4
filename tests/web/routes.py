"""Every route of the URL configuration, and which of a furnished household's ids fill it."""

import re
from dataclasses import dataclass

from django.urls import get_resolver

# Where a name in a path is not the name of the id that belongs there.
_MEANINGS = [
    ("/api/grocery-lists/", "item_id", "line_id"),
    ("/retry", "job_id", "stopped_job_id"),
    ("/signin/", "secret", "sign_in_secret"),
    ("/join/", "secret", "invitation_secret"),
    ("/reset/", "secret", "reset_secret"),
    ("/calendar/", "secret", "calendar_secret"),
]


@dataclass(frozen=True)
class Route:
    shape: str  # As OpenAPI writes it: /plans/{plan_id}

    @property
    def is_api(self):
        return self.shape.startswith("/api/")

    @property
    def template(self):
        """The shape with the names of `Furnished.ids`."""
        # A picture's number counts within its discovery, so it is nobody's id.
        template = self.shape.replace("/pictures/{number}", "/pictures/1")
        for part, name, meaning in _MEANINGS:
            if part in self.shape:
                template = template.replace(f"{{{name}}}", f"{{{meaning}}}")
        return template

    def path(self, ids):
        return fill(self.template, ids)


def names_in(template):
    return list(dict.fromkeys(re.findall(r"\{(\w+)\}", str(template))))


def fill(template, ids):
    """A path or a body with its `{names}` replaced."""
    unknown = set(names_in(template)) - set(ids)
    assert not unknown, f"Add {unknown} to tests/fixtures/furnished.py, for {template}."
    if isinstance(template, dict):
        return {key: fill(value, ids) for key, value in template.items()}
    if isinstance(template, list):
        return [fill(value, ids) for value in template]
    if not isinstance(template, str):
        return template
    return ids[template[1:-1]] if re.fullmatch(r"\{\w+\}", template) else template.format(**ids)


def _shapes(patterns, prefix="/"):
    for pattern in patterns:
        part = re.sub(r"\(\?P<(\w+)>[^)]*\)", r"<\1>", str(pattern.pattern)).strip("^$")
        shape = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", part)
        yield from _shapes(pattern.url_patterns, shape) if hasattr(pattern, "url_patterns") else [shape]


_ALL = [Route(shape) for shape in _shapes(get_resolver().url_patterns)]
ADMIN_ROUTES = [route for route in _ALL if route.shape.startswith("/admin/")]
# tests/assistants walks the tools behind /mcp.
ROUTES = [route for route in _ALL if route not in ADMIN_ROUTES and not route.shape.startswith("/mcp")]
