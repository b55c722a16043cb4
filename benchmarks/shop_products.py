"""Check the catalogue's labels against the ingredient statements of real shop products.

Usage: python -m benchmarks.shop_products PRODUCTS.jsonl.gz [--part tuning] [--evidence [FOOD ...]]

Each row of the file is a product of Open Food Facts: its `name`, and the allergens that its statement
`lists`. A product is read as the line "1 cup NAME". It is wrongly safe when that line is recognised and
the product lists an allergen that the line neither contains nor may contain.

--evidence lists the share of each food's products that list each allergen. A star marks one that we pass,
and that one product in fifty lists, and at least three. A made food then gets it as "may contain", unless
those products are something else (a hummus wrap). A food that is sold as itself (fruit, raw meat, nuts,
grains, dried pasta, plain cheese) stays plain: there the star means noise, or a product that was taken for
the food. Name the food to see its products' names.

A third of the products is held out, by a hash of the name. Of that part only totals are printed.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.foods import is_held_out, share, show
from recipes.foods import Catalogue, Line, load_catalogue, read_line

# A name is mislabelled when it has this many products, and this share list one allergen that we pass.
NAME_PRODUCTS, NAME_SHARE, NAME_LEAST = 8, 1 / 5, 3
# A made food may contain an allergen when this share of its products list it, and at least this many.
LABEL_SHARE, LABEL_LEAST = 1 / 50, 3


@dataclass(frozen=True)
class Product:
    name: str  # in lower case, with single spaces
    lists: frozenset[str]
    line: Line

    @property
    def passed(self) -> frozenset[str]:
        """What the product lists and the gate would let through."""
        if not self.line.recognized:
            return frozenset()
        return self.lists - {*self.line.allergens, *self.line.may_contain}


def read_products(path: Path, catalogue: Catalogue, *, part: str | None = None) -> list[Product]:
    products = []
    lines: dict[str, Line] = {}
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for row in map(json.loads, file):
            written = row["name"]
            name = " ".join(written.lower().split())
            if part and part_of(name) != part:
                continue
            if written not in lines:
                lines[written] = read_line(f"1 cup {written}", catalogue)
            products.append(Product(name, frozenset(row["lists"]), lines[written]))
    return products


def part_of(name: str) -> str:
    return "held-out" if is_held_out(name) else "tuning"


def often_passed(products: list[Product], least_share: float, least_count: int) -> list[str]:
    """The allergens that enough of these products list, and that we pass."""
    counts = Counter(allergen for product in products for allergen in product.passed)
    least = max(least_count, least_share * len(products))
    return sorted(allergen for allergen, count in counts.items() if count >= least)


def mislabelled_names(products: Iterable[Product]) -> dict[str, list[str]]:
    by_name = defaultdict(list)
    for product in products:
        by_name[product.name].append(product)
    common = {name: alike for name, alike in by_name.items() if len(alike) >= NAME_PRODUCTS}
    passed = {name: often_passed(alike, NAME_SHARE, NAME_LEAST) for name, alike in common.items()}
    return {name: allergens for name, allergens in passed.items() if allergens}


def figures(products: list[Product]) -> dict[str, str]:
    recognised = [product for product in products if product.line.recognized]
    wrongly_safe = [product for product in recognised if product.passed]
    return {
        "Products recognised": share(len(recognised), len(products)),
        "Of those, wrongly safe (2.5% or less)": share(len(wrongly_safe), len(recognised)),
        "Mislabelled names (6 or fewer in all)": str(len(mislabelled_names(products))),
    }


def products_by_food(products: Iterable[Product]) -> dict[str, list[Product]]:
    """Each food's products. One whose name has a second food says nothing sure about either."""
    by_food = defaultdict(list)
    for product in products:
        if product.line.recognized and len(product.line.foods) == 1:
            by_food[product.line.foods[0]].append(product)
    return by_food


def evidence(food: str, products: list[Product]) -> str:
    """The share that lists each allergen, starred where the food's labels should be looked at."""
    counts = Counter(allergen for product in products for allergen in product.lists)
    missing = often_passed(products, LABEL_SHARE, LABEL_LEAST)
    shares = (
        f"{allergen} {count / len(products):.0%}{'*' if allergen in missing else ''}"
        for allergen, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    )
    return f"{food:<32}{len(products):>5}  {', '.join(shares)}".rstrip()


def show_evidence(products: list[Product], foods: list[str]) -> None:
    by_food = products_by_food(products)
    for food in foods or sorted(by_food):
        print(evidence(food, by_food[food]))
        # The names tell a wrong label from a product that is not this food at all.
        for product in by_food[food] if foods else ():
            if product.passed:
                print(f"    {product.name}: {', '.join(sorted(product.passed))}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("products", type=Path)
    parser.add_argument("--part", choices=("tuning", "held-out"), help="measure only this part")
    parser.add_argument(
        "--evidence",
        nargs="*",
        metavar="FOOD",
        help="list what the tuning products of every food have, or of these foods with their names",
    )
    options = parser.parse_args()
    catalogue = load_catalogue()
    if options.evidence is not None:
        foods = [catalogue.find(name) or parser.error(f"unknown food: {name}") for name in options.evidence]
        show_evidence(read_products(options.products, catalogue, part="tuning"), [f.name for f in foods])
        return
    products = read_products(options.products, catalogue, part=options.part)
    parts = {
        part: [product for product in products if part_of(product.name) == part]
        for part in ("tuning", "held-out")
    }
    for part in [options.part] if options.part else parts:
        show(part, figures(parts[part]))
    if not options.part:
        show("all", figures(products))
    if names := mislabelled_names(parts["tuning"]):
        show("mislabelled in tuning", {name: ", ".join(passed) for name, passed in sorted(names.items())})


if __name__ == "__main__":
    main()
