from tests.spare_databases import connected_to, migrate_to, spare_database

DAY = "2031-03-03"


def test_each_time_is_held_by_its_accepted_meal_and_recipes_become_dishes(django_db_setup):
    with spare_database("before_dishes") as name, connected_to(name):
        model = migrate_to("plans", "0004_stock")
        household = model("households.Household").objects.create(name="Ours")
        recipe = model("recipes.Recipe").objects.create(title="Stew", household=household)

        def plan(status):
            job = household.jobs.create(kind="plan")
            return household.plans.create(job=job, status=status, start_date=DAY, end_date=DAY)

        def slot(plan, meal_type, **fields):
            return plan.slots.create(date=DAY, meal_type=meal_type, **fields)

        oldest, old, new, draft = map(plan, ["replaced", "active", "active", "draft"])
        slot(oldest, "lunch", recipe=recipe, enabled=False, replaced=True)
        lunch = slot(old, "lunch", recipe=recipe, source="manual")
        slot(new, "lunch", enabled=False)
        dinner = slot(new, "dinner", recipe=recipe, source="leftovers", leftovers_of=lunch)
        skipped = slot(new, "snack", enabled=False)
        unfinished = model("plans.Draft").objects.create(plan=draft)
        cooked = slot(draft, "lunch")
        unfinished.items.create(slot=slot(draft, "dinner", leftovers_of=cooked), state="library")

        model = migrate_to("plans", "0005_calendar_and_dishes")

        held = model("plans.Slot").objects.filter(on_calendar=True, household=household.id)
        assert [each.id for each in held] == [lunch.id, dinner.id, skipped.id]
        dishes = model("plans.Dish").objects.filter(slot__on_calendar=True)
        assert list(dishes.values_list("slot", "recipe", "role", "source", "cooked_at")) == [
            (lunch.id, recipe.id, "main", "manual", None),
            (dinner.id, recipe.id, "main", "leftovers", lunch.id),
        ]
        assert model("plans.DraftItem").objects.get().cooked_at_id == cooked.id
