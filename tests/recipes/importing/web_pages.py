"""Small pages and pictures to import."""

import io
import json

from PIL import Image

LINES = ("2 leeks, sliced", "300 g potatoes", "½ tsp salt")


def node(**changes):
    recipe = {"name": "Leek soup", "recipeIngredient": list(LINES), "recipeInstructions": ["Simmer it all."]}
    return {"@context": "https://schema.org", "@type": "Recipe"} | recipe | changes


def page(*data, body="<h1>Leek soup</h1>"):
    texts = [item if isinstance(item, str) else json.dumps(item, ensure_ascii=False) for item in data]
    scripts = "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)
    return f"<!doctype html><html><head>{scripts}</head><body>{body}</body></html>"


def picture(size=(60, 40), kind="JPEG", mode="RGB", colour="green", **options):
    Image.new(mode, size, colour).save(written := io.BytesIO(), kind, **options)
    return written.getvalue()
