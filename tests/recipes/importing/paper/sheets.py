"""Pages drawn as text. Two spaces part boxes, and one that starts with # is in large type."""

import io
import re
import textwrap

from PIL import Image, ImageDraw, ImageFont

from recipes.importing.paper.boxes import Box, Page

LINES = ("200 g red lentils", "2 carrots, diced", "1 tbsp olive oil")
STEPS = ["Soften the carrots in the oil.", "Add the lentils and simmer."]
STEW = """
    #Harbour stew

    200 g red lentils    1. Soften the carrots
    2 carrots, diced        in the oil.
    1 tbsp olive oil     2. Add the lentils and
                            simmer.
"""


def boxes(drawing):
    found = []
    for number, row in enumerate(textwrap.dedent(drawing).split("\n")):
        for words in re.finditer(r"\S+(?: \S+)*", row):
            text, size = words[0].removeprefix("#"), 1.5 if words[0][0] == "#" else 1
            left, bottom = 10 * words.start(), 22 * (number + 1)
            found.append(Box(text, left, bottom - 20 * size, left + 10 * size * len(text), bottom))
    return found


def sheet(drawing, *, by_ocr=False, jpeg=b""):
    return Page(boxes(drawing), by_ocr, jpeg)


def pdf(*drawings, content=None):
    """With its own text, in Courier. `content` replaces the first page's."""

    def written(box):
        size, text = box.height / 2 / 1.2, re.sub(r"([()\\])", r"\\\1", box.text)
        return f"BT /F {size} Tf {40 + box.left / 2} {800 - box.bottom / 2} Td ({text}) Tj ET"

    streams = [content] if content else ["\n".join(map(written, boxes(drawing))) for drawing in drawings]
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(streams)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(streams)}/MediaBox[0 0 595 842]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for stream in streams:
        page = f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R>>"
        objects += [page, f"<</Length {len(stream)}>>stream\n{stream}\nendstream"]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("cp1252")


def picture(drawing=STEW):
    page = Image.new("RGB", (640, 280), "white")
    for box in boxes(drawing):
        font = ImageFont.load_default(box.height * 1.1)
        ImageDraw.Draw(page).text((30 + box.left * 1.3, box.top * 1.4), box.text, "black", font)
    return page


def saved(image, format="JPEG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()
