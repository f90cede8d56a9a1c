"""What a page is told that a sheet would change."""

from dataclasses import asdict, replace

from tests.importers.test_heroes import from_foundry
from tests.support.seats import new_table


def changes(server, seat, character):
    answer = server.http.post(
        f"/t/{seat.table_id}/changes",
        json={"characters": [character]},
        headers={"Authorization": f"Bearer {seat.token}"},
    )
    return answer.json()["changes"][0]


def test_a_shortcut_that_was_made_by_hand_is_not_told_as_removed(server):
    ada = new_table(server, game="dnd5e").seat_player("Ada")
    bow, sword = {"name": "Bow"}, {"name": "Sword"}
    ada.act("load_character", character={"name": "Aldith", "hp": 9, "shortcuts": [bow, sword]})
    ada.act("add_shortcut", name="Trick")
    told = changes(server, ada, {"name": "Aldith", "hp": 16, "shortcuts": [sword]})
    assert told == ["Maximum HP: 9 → 16", "Bow is removed"]


def test_becoming_a_wild_card_is_told_in_words(server):
    gm = new_table(server, checks=None, game="savage-worlds")
    gm.act("add_characters", characters=[{"name": "Orc", "wild_card": False}])
    assert changes(server, gm, {"name": "Orc", "wild_card": True}) == ["Wild Card: no → yes"]


def test_the_next_level_s_spells_traits_and_uses_are_told(server):
    gm = new_table(server, game="dnd5e")
    before = from_foundry("Cleric", ["Brave"], ["Bless", "Sacred Flame"], level=4)
    after = from_foundry("Cleric", ["War Caster", "Extra Attack"], ["Bless", "Sacred Flame"])
    spells = [each for each in after.shortcuts if each.spell is not None]
    bless = replace(spells[0], reach=4)
    others = (each for each in before.shortcuts if each.spell is None)
    after = replace(after, shortcuts=(bless, spells[1], *others), senses="darkvision")
    gm.act("add_characters", characters=[asdict(before)])
    assert set(changes(server, gm, asdict(after))) == {
        "Level: 4 → 5",
        "Attacks per action: – → 2",
        "Senses: changed",
        "Bless: changed",
        "Sacred Flame: Dexterity save, DC 13 · 1d8 radiant · Cantrip → "
        "Dexterity save, DC 14 · 2d8 radiant · Cantrip",
        "Brave is removed",
        "War Caster is new",
        "Level 3 slots is new",
        "Hit Dice (d8): 4 · Half at a long rest → 5 · Half at a long rest",
    }
