import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from mealplanner.errors import Invalid
from recipes.library.photos import develop, set_photo
from recipes.models import Photo, Recipe
from tests.recipes.importing.web_pages import picture

FORM = {"title": "Leek toast", "ingredients": "1 leek", "servings": "2"}


def opened(data):
    return Image.open(io.BytesIO(data))


def upload(data):
    return FORM | {"photo": SimpleUploadedFile("toast.jpg", data)}


@pytest.fixture
def recipe(pages, household):
    pages.post("/recipes/new", upload(picture((1500, 1000))))
    return household.recipes.get()


def test_a_photo_is_turned_upright_shrunk_and_stripped():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "our kitchen"})

    prints = develop(picture((2000, 1000), exif=exif, comment="our kitchen") + b"our kitchen")

    assert (opened(prints.large).size, opened(prints.card).size) == ((700, 1400), (280, 560))
    assert b"our kitchen" not in prints.large + prints.card


def test_a_chosen_photo_outlasts_errors_in_other_fields(pages, household):
    def carried(page):
        return {"chosen_photo": re.search(r'name="chosen_photo" value="([^"]+)"', page.text)[1]}

    first = pages.post("/recipes/new", upload(picture((300, 200))) | {"servings": "0"})
    second = pages.post("/recipes/new", FORM | carried(first) | {"title": ""})
    pages.post("/recipes/new", FORM | carried(second))
    pages.post("/recipes/new", FORM | carried(second) | {"leave_photo_out": "on"})
    damaged = pages.post("/recipes/new", FORM | {"chosen_photo": "é", "title": ""})

    kept, bare = household.recipes.order_by("id")
    assert (opened(kept.photo.large).size, bare.photo_url) == ((300, 200), None)
    assert set(damaged.context["form"].errors) == {"photo", "title"}


def test_what_is_transparent_becomes_white():
    clear = picture(kind="PNG", mode="RGBA", colour=(0, 0, 0, 0))

    assert opened(develop(clear).card).getpixel((5, 5)) == (255, 255, 255)


@pytest.mark.parametrize("data", [b"", b"<svg/>", picture()[:300], picture(kind="TIFF")], ids=range(4))
def test_what_is_no_picture_is_refused(data):
    with pytest.raises(Invalid, match="not a JPEG"):
        develop(data)


@pytest.mark.parametrize(
    ("size", "kind", "mode", "options", "why"),
    [
        ((8000, 8000), "JPEG", "L", {}, "JPEG has more than 52 megapixels"),
        ((5100, 5000), "JPEG", "L", {"progressive": True}, "progressive JPEG has more than 25"),
        ((5100, 5000), "PNG", "1", {}, "PNG has more than 25"),
        ((1, 40_000), "PNG", "1", {}, "30,000 pixels"),
    ],
)
def test_a_small_file_that_would_take_much_memory_is_refused(size, kind, mode, options, why):
    with pytest.raises(Invalid, match=why):
        develop(picture(size, kind, mode, 0, **options))


def test_a_phones_50_megapixel_jpeg_with_a_depth_map_is_taken():
    photo = picture((8160, 6120), "MPO", "L", 90, save_all=True, append_images=[Image.new("L", (8, 8))])

    assert opened(develop(photo).large).size == (1400, 1050)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF"])
def test_every_format_is_shrunk_without_seams(kind):
    shrunk = opened(develop(picture((301, 203), kind, "RGB", "black"), side=100).large)

    assert shrunk.width == 100 and shrunk.convert("L").getextrema()[1] < 10


def test_only_its_household_gets_a_photo(recipe, api, pages, stranger):
    url = api.get(f"/api/recipes/{recipe.id}").json()["photo_url"]

    assert opened(api.get(url).content).width == 1400
    assert opened(pages.get(f"{url}&size=card", headers={"Accept": "image/*"}).content).width == 560
    assert pages.get(url)["Cache-Control"].startswith("private")
    assert (stranger.get(url).status_code, Client().get(url).status_code) == (404, 401)


def test_cards_show_photos_without_asking_for_them(recipe, pages):
    with CaptureQueriesContext(connection) as queries:
        assert f"{recipe.photo_url}&amp;size=card" in pages.get("/recipes?q=leek+toast").text

    assert queries and not any("recipes_photo" in query["sql"] for query in queries)
    assert recipe.photo_url in pages.get(recipe.get_absolute_url()).text


def test_the_form_keeps_a_photo_until_it_is_removed(recipe, pages, api):
    edit = f"/recipes/{recipe.id}/edit"

    refused = pages.post(edit, upload(b"nonsense") | {"title": "Changed"})
    assert "not a JPEG" in refused.text and 'value="Changed"' in refused.text
    assert Recipe.objects.get(id=recipe.id).title == "Leek toast"
    pages.post(edit, FORM)
    assert api.get(recipe.photo_url).status_code == 200

    pages.post(edit, FORM | {"remove_photo": "on"})
    assert api.get(f"/api/recipes/{recipe.id}").json()["photo_url"] is None
    assert not Photo.objects.exists()


def test_a_copy_of_a_shared_recipe_has_a_photo_of_its_own(recipe, api):
    Recipe.objects.filter(id=recipe.id).update(household=None)
    original = api.get(recipe.photo_url).content

    copy = api.patch(f"/api/recipes/{recipe.id}", {"title": "Ours"}).json()
    assert api.get(copy["photo_url"]).content == original

    set_photo(Recipe.objects.get(id=copy["id"]), picture(colour="red"))
    assert api.get(recipe.photo_url).content == original
