"""The pages of random games, with everything unfolded."""

import json
from functools import cache

import pytest
from markupsafe import escape

from nodice import monsters, table
from nodice.i18n.catalogue import Translated
from nodice.messages import reading_in
from nodice.web import OpenPage, regions
from tests.support import made_up_language
from tests.support.made_up_language import untranslated, words_in
from tests.support.pages import unfolded
from tests.table.random_play import METHODS, SYSTEMS, random_play, random_setup

TYPED = {"name", "label", "what", "text", "stakes", "conditions", "treasures", "notes", "deck"}
TYPED |= {"dice", "damage", "damage_type", "catch"}


@cache
def games():
    setups = [
        (system, METHODS[(n + shift) % 4]) for n, system in enumerate(SYSTEMS) for shift in (1, 3)
    ]
    return [
        list(random_play(seed, random_setup(seed, *setup), steps=240))
        for seed, setup in enumerate(setups)
    ]


@cache
def scenes():
    return [
        unfolded(game[:end], seat)
        for game in games()
        for end in range(1, len(game), 12)
        for seat in (table.GM, *list(game[end - 1].state.players)[:1])
    ]


def typed_words(value, typed=False):
    """Those in the fields of an action that hold a user's own text."""
    if isinstance(value, dict):
        return set().union(*(typed_words(each, name in TYPED) for name, each in value.items()))
    if isinstance(value, list | tuple):
        return set().union(*(typed_words(each, typed) for each in value))
    return words_in(json.dumps(value)) if typed else set()


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    path = made_up_language.write_catalogue(tmp_path_factory.mktemp("locales"))
    with reading_in(Translated("made up", path)):
        yield


@cache
def typed_in_the_games():
    steps = [step for game in games() for step in game]
    typed = {"Sun", "Moon", "Star"} | words_in(" ".join({step.state.name for step in steps}))
    typed |= typed_words([step.action for step in steps])
    # The built-in monsters are data, like a sheet that was loaded, and keep their English names.
    foes = list(filter(None, map(monsters.find, typed)))
    typed |= words_in(" ".join(f"{foe.moves} {foe.senses}" for foe in foes))
    named = (each for foe in foes for each in (*foe.shortcuts, *foe.traits, *foe.pools))
    return typed | words_in(" ".join(each.name for each in named))


def test_all_text_on_a_page_is_a_message_or_a_users_own(made_up):
    drawn = {html: key for scene in scenes() for key, html in regions(scene).items()}
    found = {
        word: f"{key}: {text}"
        for html, key in drawn.items()
        for word, text in untranslated(html, typed_in_the_games()).items()
    }
    assert not found, "\n".join(sorted(set(found.values())))


def test_every_line_of_the_log_is_made_of_messages(made_up):
    events = [logged for game in games() for step in game for logged in step.events]
    found = {
        logged.event.type: text
        for logged in events
        for words in filter(None, (logged.words.text, logged.words.headline))
        for text in untranslated(str(escape(words)), typed_in_the_games()).values()
    }
    assert not found, "\n".join(map(": ".join, found.items()))


def test_every_part_can_be_shared_by_those_who_see_it_alike():
    unhashable = set()
    for scene in scenes():
        page = OpenPage()
        page.changes(scene)
        for part in (part for parts in page.shown.values() for part in parts.values()):
            try:
                hash(part)
            except TypeError:
                unhashable.add(part.template)
    assert not unhashable, "\n".join(sorted(unhashable))


def test_text_that_is_no_message_is_found():
    hidden = made_up_language.disguised("Undo {name}").format(name="Ada")
    html = f'<p title="Deck">{hidden} 2d6+3</p><b>Ada holds</b><code>nodice</code>'
    assert untranslated(html, typed={"Ada"}) == {"Deck": "Deck", "holds": "Ada holds"}
