import io
import json
import re
import zipfile

from django.apps import apps

from groceries.models import Destination
from mealplanner.household_data.contents import LEFT_OUT, PARTS
from mealplanner.households.models import Household


def files_of(answer):
    assert answer.status_code == 200
    with zipfile.ZipFile(io.BytesIO(b"".join(answer.streaming_content))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_every_model_with_a_households_rows_is_exported_or_left_out_for_a_reason():
    theirs = {Household}
    for _ in apps.get_models():
        theirs |= {
            model
            for model in apps.get_models()
            for field in model._meta.concrete_fields
            if field.related_model in theirs or field.name == "household_id"
        }

    listed = [*(part.label for part in PARTS), *LEFT_OUT]
    assert sorted(model._meta.label for model in theirs) == sorted(listed), (
        "Update household_data/contents.py"
    )


def test_no_field_that_looks_like_a_secret_is_exported():
    for part in PARTS:
        names = {field.name for field in part.model._meta.concrete_fields}
        assert set(part.without.split()) <= names
        exported = names - set(part.without.split())
        assert not [name for name in exported if re.search(r"password|digest|secret|hash|token$|_key", name)]


def test_an_export_holds_the_households_data_and_photos_and_nothing_of_another(api, user, stranger, fill):
    user.set_password("a long walk home")
    user.save()
    stew = fill(api, "Quillon")
    fill(stranger, "Varnish")

    files = files_of(api.get("/api/household/export"))

    data = {name[5:-5]: json.loads(text) for name, text in files.items() if name.startswith("data/")}
    assert [row["name"] for row in data["household"]] == ["The Quillons"]
    assert "Zoë Quillon".encode() in files["data/members.json"]
    assert len(data["meals"]) == 7 and all(dish["recipe_title"] for dish in data["dishes"])
    assert {dish["slot_id"] for dish in data["dishes"]} == {meal["id"] for meal in data["meals"]}
    assert any("Quillon soap" in item["display"] for item in data["shopping-items"])
    assert [row["username"] for row in data["destinations"]] == ["Quillon"]
    folder = f"recipes/quillon-stew-{stew.id}"
    assert json.loads(files[f"{folder}/recipe.json"])["recipeIngredient"] == stew.lines
    assert files[f"{folder}/full.jpg"] == bytes(stew.photo.large)
    assert files[f"pictures/discovered-meals-{data['discovered-meals'][0]['id']}.jpg"] == b"Quillon"
    assert {row["household_id"] for row in data.pop("shared-recipes")} == {None}
    owners = {row.get("household_id", user.household_id) for rows in data.values() for row in rows}
    assert owners == {user.household_id}
    sealed = Destination.objects.get(household=user.household).sealed_password
    for hidden in ("Varnish", "stranger", user.password, user.credentials.get().digest, sealed):
        assert not [name for name, text in files.items() if hidden.encode() in text]


def test_settings_offers_the_same_download_and_it_is_never_cached(pages, api):
    assert 'href="/settings/export"' in pages.get("/settings").text
    answer = pages.get("/settings/export")

    assert "attachment" in answer["Content-Disposition"] and "no-store" in answer["Cache-Control"]
    assert files_of(answer) == files_of(api.get("/api/household/export"))
