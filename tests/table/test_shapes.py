"""What the API and the library give is what their descriptions say, field for field."""

from copy import deepcopy
from functools import cache

import jsonschema_rs
import pytest

from nodice import table
from nodice.table.schemas import answer_schemas, ref
from scripts import write_shapes
from tests.table.played import each_table, games, seats
from tests.table.random_play import plain


@cache
def validator(name):
    """Stricter than the document, which leaves room for the fields of later versions."""
    schemas = deepcopy(answer_schemas())
    for schema in schemas.values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return jsonschema_rs.Draft202012Validator({"components": {"schemas": schemas}, **ref(name)})


@each_table
def test_real_views_and_events_have_the_fields_described_and_no_others(system, method):
    for game in games(system, method):
        for step in game:
            for event in step.events:
                validator("Event").validate(event.data)
        for step in game[::10]:
            for seat in seats(step.state)[:3]:
                validator("TableView").validate(plain(table.Views(step.state).of(seat)))


@pytest.mark.parametrize("part", ["checks", "initiative"])
def test_a_field_that_is_not_described_is_noticed(part):
    view = plain(table.Views(table.create({}, "secret").state).of(table.GM))
    assert validator("TableView").is_valid(view)
    assert not validator("TableView").is_valid(view | {part: view[part] | {"secret": 1}})


def test_the_librarys_types_are_those_of_the_views():
    written = write_shapes.TARGET.read_text(encoding="utf-8")
    assert written == write_shapes.source(), "Run: python -m scripts.write_shapes"
