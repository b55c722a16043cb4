"""One pie with every field filled in, as the apps that label their fields export it."""

import base64

from tests.recipes.importing.files import PHOTO

LINK, PHOTO_LINK = "https://pies.example/leek", "https://pies.example/leek.jpg"

COPY_ME_THAT = f"""<!DOCTYPE html>
<head><meta name="copymethat_class_id_version" content="2"></head><html><body>
<div class = "recipe">
  <div id = "name">
    Leek &amp; egg pie
  </div>
  <div id = "link">Adapted from <a id = "original_link" href = "{LINK}">{LINK}</a></div>
  <img class= "recipeImage" src = "images/leek%20pie.jpg"/>
  <div id = "description">Good cold.</div>
  <div id = "categories"><span>Tags: </span><span class = "recipeCategory">Pies</span></div>
  <div id = "extra_info"><span id="starred">Is starred. </span>
    <span id="rating">Rated <span id = "ratingValue">4</span>/5</span></div>
  <div id = "servings">Servings: <a id="recipeYield">6</a></div>
  <div id= "recipeIngredient_header">Ingredients</div>
  <ul id = "recipeIngredients">
    <li class= "recipeIngredient">200 g
      flour</li>
    <div class= "recipeIngredient_spacer"></div>
    <div class= "recipeIngredient recipeIngredient_subheader">Filling:</div>
    <li class= "recipeIngredient">2 leeks, sliced</li>
  </ul>
  <ol id = "recipeInstructions">
    <li class = "instruction" value = "1">Roll it out.</li>
    <div class = "instruction instruction_subheader">Filling</div>
    <li class = "instruction" value = "1">Bake at 180°C.</li>
  </ol>
  <ul id = "recipeNotes"><li class = "recipeNote">It freezes.</li><li class = "recipeNote">Thaw it.</li></ul>
</div>
</body></html>"""
COPY_ME_THAT_TEXT = f"""Leek & egg pie

Adapted from {LINK}

Good cold.

tags: Pies

Is starred. Rated 4/5

Servings: 6

INGREDIENTS

200 g flour
Filling:
2 leeks, sliced

STEPS

1) Roll it out.

Filling:

1) Bake at 180°C.

NOTES

It freezes.

Thaw it.
"""
YAML = f"""name: Leek & egg pie
description: Good cold.
servings: 6
source: {LINK}
rating: 4
image: {PHOTO_LINK}
prep_time: PT20M
cook_time: PT1H
notes: |-
  It freezes.
  Thaw it.
on_favorites: yes
tags:
  - Pies
nutrition: |-
  Calories: 300 kcal
  Total fat: 9.5 g
ingredients:
  - ""
  - 200 g flour
  - "Filling:"
  - 2 leeks, sliced
directions:
  - Roll it out.
  - "Filling:"
  - Bake at 180°C.
"""
RECIPE_KEEPER = f"""<!DOCTYPE html><html><body><div class="recipe-details">
<meta content="" itemprop="recipeShareId"><meta content="True" itemprop="recipeIsFavourite">
<meta content="4" itemprop="recipeRating"><table><tr><td><img src="images/leek pie.jpg"/></td><td>
<h2 itemprop="name">Leek &amp; egg pie</h2><div>Courses: <span itemprop="recipeCourse"></span></div>
<div>Categories: <span>Pies</span><meta content="Pies" itemprop="recipeCategory"></div>
<div>Source: <span itemprop="recipeSource"><a href="{LINK}">{LINK}</a></span></div>
<div>Serving size: <span itemprop="recipeYield">Serves 6-8</span></div>
<meta content="PT20M" itemprop="prepTime"><meta content="PT1H" itemprop="cookTime"></td></tr><tr><td>
<div itemprop="recipeIngredients"><p>200 g <b>flour</b></p><p></p><p><b><i>Filling</i></b></p>
<p><b>2 leeks, sliced</b></p></div></td><td>
<div itemprop="recipeDirections"><p>1. Roll it out.</p><p><b>Filling</b></p>
<p>2. Bake at 180&#176;C.</p></div>
</td></tr></table><div itemprop="recipeNotes"><p>It freezes.</p><p></p><p>Thaw it.</p></div>
<meta content="300" itemprop="recipeNutCalories"><meta content="4" itemprop="recipeNutSaturatedFat">
<meta content="9.5" itemprop="recipeNutTotalFat"><hr /></div></body></html>"""
MELA = {
    "id": "pies.example/leek",
    "title": "Leek & egg pie",
    "text": "Good cold.",
    "images": [base64.b64encode(PHOTO).decode()],
    "categories": ["Pies"],
    "yield": "6",
    "prepTime": "20min",
    "cookTime": "1hour",
    "ingredients": "200 g [flour](https://mills.example)\n# Filling\n2 leeks, sliced",
    "instructions": "Roll it **out**.\n# Filling\nBake at 180°C.",
    "notes": "It *freezes*.\nThaw it.",
    "nutrition": "**Calories**: 300\n**Fat**: 9.5 g",
    "link": LINK,
    "favorite": True,
    "wantToCook": False,
    "date": 682585478.5,
}
_METHOD = '"Roll it out.\nFilling:\nBake at 180°C."'
PLAN_TO_EAT = f"""\
Title,Course,Main Ingredient,Description,Url,Url Host,Prep Time,Cook Time,Servings,Ingredients,Directions,\
Rating,Photo Url,Private,Calories,Fat,Saturated Fat,Created At
Leek & egg pie,Pies,,Good cold.,{LINK},pies.example,20,60,6,"200 g flour
, Filling
2 itm leeks, sliced
",{_METHOD},4,{PHOTO_LINK},yes,300,9.5,4,2023-10-13 20:29:29
"""
PLAN_TO_EAT_TEXT = f"""Title: Leek & egg pie
Description: Good cold.
Serves: 6
Source: {LINK}
Photo Url: {PHOTO_LINK}
Prep Time: 20 Min
Cook Time: 1 Hr
Course: Pies
Ingredients:
200 g flour
Filling:
2 leeks, sliced
Directions:
{_METHOD[1:-1]}

--------------
"""
MY_RECIPE_BOX = f"""\
title,description,preparationTime,cookingTime,inactiveTime,totalTime,quantity,ingredients,instructions,notes,\
nutrition,favorite,rating,categories,tags,video,source,originalPicture
Leek & egg pie ,Good cold.,20,60,,,6,"200 g flour
Filling:
2 leeks, sliced",{_METHOD},"It freezes.
Thaw it.","calories : 300 kcal
saturatedFat : 4 g
fat : 9.5 g",true,4,Pies,,,{LINK},{PHOTO_LINK}
"""
MY_RECIPE_BOX_RECORD = {
    "title": "Leek & egg pie",
    "description": "Good cold.",
    "preparationTime": "20",
    "cookingTime": "60",
    "quantity": "6",
    "ingredients": "200 g flour\nFilling:\n2 leeks, sliced",
    "instructions": _METHOD[1:-1],
    "notes": "It freezes.\nThaw it.",
    "favorite": True,
    "rating": 4.0,
    "categories": [{"title": "Pies"}],
    "url": LINK,
    "pictures": ["/storage/Pictures/Leek.jpg"],
    "originalPicture": PHOTO_LINK,
}
CHOWDOWN = """---

layout: recipe
title: "Leek & egg pie"
image: leek pie.jpg
tags: Pies
yield: 6

ingredients:
- 200 g flour
- Filling:
  - 2 leeks, sliced

directions:
- Roll it out.
- Filling:
- Bake at 180°C.

---

Good cold.
"""
HUGO = f"""+++
title = "Leek & egg pie"
date = 2024-01-02
draft = false
[taxonomies]
categories = ["Pies"]
[params]
servings = 6
prep_time_minutes = 20
cookTime = "1h"
source = "{LINK}"
ingredients = [
  {{ name = "flour", amount = 200, unit = "g" }},
  {{ title = "Filling", items = [{{ amount = 2, name = "leeks", note = "sliced" }}] }},
]
+++
Good cold.
<!--more-->
{{{{< ingredients >}}}}

1. Roll it out.

### Filling

2. Bake at 180°C.

## Notes

It freezes.
Thaw it.
"""
OBSIDIAN = f"""---
tags: ["#Pies"]
source: {LINK}
rating: ★★★★☆
favorite: true
description: Good cold.
ingredients: ["[[flour]]", "[[leeks]]"]
---
# Leek & egg pie

![[leek pie.jpg|300]]

Servings:: 6

## Ingredients

- [ ] 200 g flour

### Filling

- [ ] 2 leeks, sliced

## Method

1. Roll it out.

### Filling

2. Bake at 180°C.
"""
