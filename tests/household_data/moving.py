"""Exports as tables that a test can change, and imports of them."""

import io
import json
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile

from mealplanner.household_data.importing.parts import TAKEN
from mealplanner.jobs import runner

IMPORT = "/api/household/import"


class Export:
    def __init__(self, content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        names = [name for name in self.files if name.startswith("data/")]
        self.tables = {name[5:-5]: json.loads(self.files.pop(name)) for name in names}

    @classmethod
    def of(cls, api):
        return cls(b"".join(api.get("/api/household/export").streaming_content))

    def __getitem__(self, name):
        return self.tables[name]

    def zipped(self, folder="", encoding="utf-8"):
        data = {f"data/{name}.json": json.dumps(rows).encode(encoding) for name, rows in self.tables.items()}
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in (self.files | data).items():
                archive.writestr(folder + name, content)
                if folder:
                    archive.writestr(f"__MACOSX/{folder}{name}", b"\0\5\26\7")
        return file.getvalue()

    def but_for_ids(self):
        """What an import takes, with each id as the place of its row, and a shared recipe's as its title."""
        places = {
            part.model._meta.label: {row.get("id"): place for place, row in enumerate(self[part.name])}
            for part in TAKEN
        }
        recipes, members, slots = (places[x] for x in ("recipes.Recipe", "households.Member", "plans.Slot"))
        recipes |= {row["id"]: row["title"] for row in self["shared-recipes"]}

        def plain(row, part):
            row = {column.attname: row[column.attname] for column in part.columns if column.name != "id"}
            for column in (column for column in part.columns if column.is_relation and row[column.attname]):
                row[column.attname] = places[column.related_model._meta.label][row[column.attname]]
            if part.name == "meals":
                row["away"] = [members[id] for id in row["away"]]
                row["portions"] = {members[int(id)]: share for id, share in row["portions"].items()}
                row["passed_over"] = [recipes[id] for id in row["passed_over"]]
            for name in ("needs", "past") if part.name == "shopping-items" else ():
                row[name] = [
                    need | {"recipe_id": recipes[need["recipe_id"]], "slot_id": slots.get(need["slot_id"])}
                    for need in row[name]
                ]
            return row

        return {part.name: [plain(row, part) for row in self[part.name]] for part in TAKEN}


def send(api, content, headers=None):
    upload = {"file": SimpleUploadedFile("household.zip", content)}
    return api.post(IMPORT, upload, format="multipart", headers={"Prefer": "wait=0"} | (headers or {}))


def move_in(api, content):
    """The job, once it has run."""
    answer = send(api, content)
    assert answer.status_code == 202, answer.content
    runner.run(answer.json()["job"]["id"])
    return api.get(f"/api/jobs/{answer.json()['job']['id']}").json()
