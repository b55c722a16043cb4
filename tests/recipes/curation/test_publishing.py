import io

from PIL import Image

from recipes.library.photos import set_photo
from recipes.models import Recipe
from tests.recipes.curation.desk import RECIPES, own, publish
from tests.recipes.samples import STEW, titles_found
from tests.web.reading import words_of

PERSONAL = {
    "description": "Robin loves it.",
    "notes": "Robin has it cold.",
    "tags": ["robin"],
    "source_url": "https://alex:pw@example.com/stew?token=key#robin",
}


def with_photo(id):
    Image.new("RGB", (8, 8), "red").save(picture := io.BytesIO(), "PNG")
    set_photo(Recipe.objects.get(id=id), picture.getvalue())
    return id


def test_everyone_gets_one_entry_and_the_household_keeps_its_own(curator, api, stranger):
    id = own(api, **PERSONAL)
    before = api.get(f"/api/recipes/{id}").json()
    publish(curator, id)
    after = api.get(f"/api/recipes/{id}").json()

    assert [titles_found(client).count(STEW["title"]) for client in (api, stranger)] == [1, 1]
    assert all(after[name] == before[name] for name in (*PERSONAL, "ingredients", "shared"))
    assert stranger.get(f"/api/recipes/{id}").status_code == 404


def test_nothing_personal_goes_along_unasked(curator, api, stranger):
    id = with_photo(own(api, title="Robin's stew", instructions=["Leave some plain for Robin."], **PERSONAL))
    api.patch(f"/api/recipes/{id}/rating", {"stars": 5})
    shared = publish(curator, id, title="Lentil stew", method="Simmer.")

    assert "robin" not in repr(Recipe.objects.filter(id=shared).values().get()).lower()
    assert stranger.get(f"/api/recipes/{shared}/photo").status_code == 404
    assert not Recipe.objects.get(id=shared).ratings.exists()
    assert Recipe.objects.get(id=id).title == "Robin's stew"


def test_what_is_ticked_goes_along_but_never_the_keys_in_an_address(curator, api, stranger):
    shared = publish(curator, with_photo(own(api, **PERSONAL)), extras=["source", "photo", "tags", "notes"])
    seen = stranger.get(f"/api/recipes/{shared}").json()

    assert (seen["source_url"], seen["tags"]) == ("https://example.com/stew", ["robin"])
    assert seen["notes"] == PERSONAL["notes"]
    assert stranger.get(f"/api/recipes/{shared}/photo").status_code == 200


def test_the_shared_recipe_is_read_without_the_households_teachings(curator, api):
    assert api.post("/api/teachings/names", {"phrase": "zorblax", "foods": ["tahini"]}).status_code < 300
    id = own(api, ingredients=["1 tbsp zorblax", "2 carrots"])
    assert "Unknown: zorblax" in words_of(curator.get(f"{RECIPES}{id}/publish/"))
    shared = Recipe.objects.get(id=publish(curator, id))

    assert (shared.unrecognized, shared.allergens) == (["1 tbsp zorblax"], [])
    assert Recipe.objects.get(id=id).allergens == ["sesame"]


def test_publishing_twice_makes_one_shared_recipe(curator, api):
    id = own(api)
    publish(curator, id)
    again = curator.post(f"{RECIPES}{id}/publish/", {"title": "A", "ingredient_lines": "1 egg"}, follow=True)

    assert again.status_code == 404
    assert Recipe.objects.filter(slug="", household=None).count() == 1
