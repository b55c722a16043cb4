import datetime as dt
import json
from decimal import Decimal
from types import SimpleNamespace

from rest_framework import serializers
from rest_framework.renderers import JSONRenderer

from mealplanner.web.api import JsonAnswer
from mealplanner.web.serializers import AttributeSerializer


def described_by(base):
    class Part(base):
        name = serializers.CharField()

    class Whole(base):
        id = serializers.IntegerField(source="row.id")
        cost = serializers.FloatField()
        note = serializers.CharField(allow_null=True)
        locked = serializers.BooleanField()
        at = serializers.DateTimeField()
        portions = serializers.DictField(child=serializers.FloatField())
        parts = Part(many=True)
        itself = Part(source="*")
        shout = serializers.SerializerMethodField()

        def get_shout(self, whole):
            return whole.name.upper()

    return Whole


def test_an_answer_is_what_drf_would_have_written():
    rows = [
        SimpleNamespace(
            row=SimpleNamespace(id=number),
            name=name,
            cost=Decimal("0.25"),
            note=None,
            locked=False,
            at=dt.datetime(2031, 3, 3, 12, 0, 0, 5, tzinfo=dt.UTC),
            portions={7: 1},
            parts=[SimpleNamespace(name="rice")] * number,
        )
        for number, name in enumerate(['Crème "brûlée"\n', "</script> 🍜"])
    ]

    ours = JsonAnswer().render(described_by(AttributeSerializer)(rows, many=True).data)
    drfs = JSONRenderer().render(described_by(serializers.Serializer)(rows, many=True).data)

    assert ours == drfs
    assert json.loads(ours)[1]["itself"] == {"name": "</script> 🍜"}
