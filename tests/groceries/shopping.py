"""A list, used through the API."""

from tests.recipes.samples import add_recipe


class Shopping:
    def __init__(self, api, **asked):
        answer = api.post("/api/grocery-lists", asked)
        assert answer.status_code == 201, answer.content
        self.api, self.id = api, answer.json()["id"]

    @classmethod
    def numbered(cls, api, id):
        """One that exists."""
        shopping = cls.__new__(cls)
        shopping.api, shopping.id = api, id
        return shopping

    @property
    def address(self):
        return f"/api/grocery-lists/{self.id}"

    @property
    def page(self):
        return f"/lists/{self.id}"

    def tick(self, food, checked=True):
        return self.change(self.items[food], checked=checked)

    def remove(self, food):
        assert self.api.delete(f"{self.address}/items/{self.items[food]['id']}").status_code == 204

    def read(self):
        return self.api.get(self.address).json()

    @property
    def items(self):
        return {item["food"]: item for item in self.read()["items"]}

    @property
    def amounts(self):
        return {food: (item["quantity"], item["unit"]) for food, item in self.items.items()}

    def add(self, text, **headers):
        answer = self.api.post(f"{self.address}/items", {"text": text}, headers=headers)
        assert answer.status_code == 201, answer.content
        return answer.json()

    def change(self, item, **fields):
        answer = self.api.patch(f"{self.address}/items/{item['id']}", fields)
        assert answer.status_code == 200, answer.content
        return answer.json()

    def cook(self, *lines, **fields):
        """Adds a new recipe for two."""
        recipe = add_recipe(self.api, ingredients=list(lines), **fields)
        self.serve(recipe, None)
        return recipe

    def serve(self, recipe, servings):
        answer = self.api.post(f"{self.address}/recipes", {"recipe_id": recipe["id"], "servings": servings})
        assert answer.status_code == 200, answer.content
