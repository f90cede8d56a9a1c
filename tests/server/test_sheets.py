"""What a page is told that a sheet would change."""

from dataclasses import asdict, replace

from tests.importers.test_heroes import from_foundry
from tests.support.seats import new_table


def test_the_next_level_s_spells_traits_and_uses_are_told(server):
    gm = new_table(server, game="dnd5e")
    before = from_foundry("Cleric", ["Brave"], ["Bless", "Sacred Flame"], level=4)
    after = from_foundry("Cleric", ["War Caster", "Extra Attack"], ["Bless", "Sacred Flame"])
    spells = [each for each in after.shortcuts if each.spell is not None]
    bless = replace(spells[0], reach=4)
    others = (each for each in before.shortcuts if each.spell is None)
    after = replace(after, shortcuts=(bless, spells[1], *others), senses="darkvision")
    gm.act("add_characters", characters=[asdict(before)])
    answer = server.http.post(
        f"/t/{gm.table_id}/changes",
        json={"characters": [asdict(after)]},
        headers={"Authorization": f"Bearer {gm.token}"},
    )
    assert set(answer.json()["changes"][0]) == {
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
