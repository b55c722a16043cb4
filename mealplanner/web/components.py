"""Template tags for the components that every page shares."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.template.defaulttags import CsrfTokenNode
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

from mealplanner import vocabulary
from mealplanner.web.admin_forms import MergingForm
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import FORM_KEY, Form
from mealplanner.web.stale import RECORD

register = template.Library()
register.filter("label", vocabulary.label)

Options = Iterable[str | tuple[Any, str]]


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Replaces Django's tag and adds the form's key, so that no form lacks one, even in the admin."""
    token, key = CsrfTokenNode().render(context), secrets.token_hex(16)
    return format_html('{}<input type="hidden" name="{}" value="{}">', token, FORM_KEY, key)


@register.simple_tag
def icon(name: str) -> str:
    sprite = static("icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, route: str, emblem: str, text: str, *also: str) -> str:
    """A link to a section, marked when the page is under its address or one of `also`."""
    address, here = reverse(route), context["request"].path
    current = here == address or here.startswith((f"{address}/", *also))
    marks = flatatt({"href": address} | ({"aria-current": "page"} if current else {}))
    return format_html("<a{}>{}{}</a>", marks, icon(emblem), text)


@register.filter
def lookup(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def duration(minutes: int | None) -> str:
    hours, rest = divmod(minutes or 0, 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (rest, "min")) if count)


@register.filter
def cost_in_words(cost: int) -> str:
    return vocabulary.COSTS[cost]


@register.filter
def quarters(number: float) -> str:
    """2.5 as "2½"."""
    whole, part = divmod(number, 1)
    glyph = {0.25: "¼", 0.5: "½", 0.75: "¾"}.get(part)
    return f"{int(whole) or ''}{glyph}" if glyph else f"{round(number, 2):g}"


@register.simple_tag
def shown(form: EditForm | MergingForm) -> str:
    """The record of what a form shows, by which a later save knows what the person changed."""
    return format_html('<input type="hidden" name="{}" value="{}">', RECORD, form.stored.record)


@register.inclusion_tag("components/field.html")
def field(
    form: Form,
    name: str,
    label: str,
    *,
    type: str = "text",
    help: str = "",
    id: str = "",
    options: Options = (),
    **attributes: Any,
) -> dict[str, Any]:
    """A labelled input, or a select when given options. `type` may be "textarea"."""
    id = id or f"id-{name}"
    value = form.values.get(name)
    value = "" if value is None or type == "password" else f"{value:g}" if isinstance(value, float) else value
    if help or name in form.errors:
        attributes["aria-describedby"] = f"{id}-notes"
    if name in form.errors:
        attributes["aria-invalid"] = "true"
    return {
        "id": id,
        "name": name,
        "label": label,
        "type": type,
        "help": help,
        "value": value,
        "errors": form.errors.get(name),
        "options": _marked(options, [value]),
        "attributes": flatatt({key.replace("_", "-"): text for key, text in attributes.items()}),
    }


@register.inclusion_tag("components/choices.html")
def choices(
    form: Form, name: str, label: str, options: Options, *, type: str = "checkbox", help: str = ""
) -> dict[str, Any]:
    """A group of checkboxes or radio buttons, drawn as chips."""
    value = form.values.get(name) or []
    return {
        "name": name,
        "label": label,
        "type": type,
        "help": help,
        "errors": form.errors.get(name),
        "options": _marked(options, value if isinstance(value, list) else [value]),
    }


@register.inclusion_tag("components/diet_notes.html")
def diet_notes() -> dict[str, Any]:
    return {"notes": vocabulary.DIET_NOTES}


def _marked(options: Options, chosen: list[Any]) -> list[tuple[str, str, bool]]:
    pairs = [(o, vocabulary.label(o).capitalize()) if isinstance(o, str) else o for o in options]
    picked = {str(value) for value in chosen}
    return [(str(value), text, str(value) in picked) for value, text in pairs]
