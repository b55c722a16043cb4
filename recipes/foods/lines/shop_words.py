"""The word lists of data/products.toml, which says what each is for."""

from dataclasses import dataclass

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.vocabulary import keys

Words = frozenset[str]


@dataclass(frozen=True)
class ShopWords:
    shows_raw: Words
    dish_bases: Words
    packed_in: Words
    lists: Words
    product_nouns: Words
    takes_meat: Words
    takes_no_flavour: Words
    never_measured: dict[str, Words]  # names, by unit
    product_words: dict[str, Words]  # kinds of food, by word


def _read() -> ShopWords:
    data = read_data("products")
    never_measured = {unit: keys(names) for unit, names in data.pop("never_measured").items()}
    product_words: dict[str, Words] = {}
    for table in data.pop("product_words"):
        for word in keys(table["words"]):
            product_words[word] = product_words.get(word, frozenset()) | keys(table["of"])
    lists = {name: keys(words) for name, words in data.items()}
    return ShopWords(never_measured=never_measured, product_words=product_words, **lists)


SHOP_WORDS = _read()
