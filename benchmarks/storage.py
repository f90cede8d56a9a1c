"""What an action of a 5e fight takes on disk: `python -m benchmarks.storage [DATABASE]`.

DATABASE is an empty one of PostgreSQL's. Without it, a SQLite file is made and thrown away.
"""

import asyncio
import random
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nodice.errors import Illegal
from nodice.service import Service, Visit
from nodice.store import Store

ACTIONS = 1500
HEROES = ("Ada", "Bo", "Cy", "Dee", "Eli")
MONSTERS = ("Goblin", "Orc", "Wolf", "Skeleton", "Bandit", "Ogre", "Zombie", "Gnoll")
_SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables",
}


def size_of(store: Store) -> int:
    """With its indexes, and the room that is left over in its pages."""
    with store.reading() as connection:
        return int(connection.exec_driver_sql(_SIZE[connection.engine.name]).scalar_one())


async def fight(gm: Visit, combatants: int) -> None:
    for name in HEROES:
        await gm.act({"type": "add_combatant", "name": name, "hp": 5000, "ac": 15})
    for number in range(combatants - len(HEROES)):
        name = MONSTERS[number % len(MONSTERS)]
        await gm.act({"type": "add_combatant", "name": name, "look_up": True, "hp": 5000})
    await gm.act({"type": "deal_initiative"})


def turns(ids: list[str]) -> Iterator[dict[str, Any]]:
    """Everyone in turn attacks someone else, and rolls the damage."""
    chance = random.Random(1)
    while True:
        for attacker in ids:
            victim = chance.choice([each for each in ids if each != attacker])
            attack = {"kind": "attack", "label": "Longsword", "modifier": 5, "damage": "1d8+3"}
            yield {"type": "make_roll", "combatant": attacker, "against": victim, **attack}
            yield {"type": "roll_damage"}
            yield {"type": "next_turn"}


async def bytes_an_action(service: Service, combatants: int, actions: int = ACTIONS) -> int:
    setup = {"checks": None, "game": "dnd5e", "initiative": {"method": "d20"}}
    seated, _invite = await service.create(setup)
    gm = await service.visit(seated.table_id, seated.token)
    await fight(gm, combatants)
    store, start = gm.database.store, gm.state.version
    before = size_of(store)
    for action in turns([each.id for each in gm.state.board.fight.order]):
        with suppress(Illegal):  # a miss has no damage to roll
            await gm.act(action, str(uuid.uuid4()), with_view=False)
        if gm.state.version == start + actions:
            break
    return (size_of(store) - before) // actions


async def main(database: str) -> None:
    with closing(Store.open(database)) as store:
        async with Service(store) as service:
            for combatants in (10, 200):
                began = time.process_time()
                size = await bytes_an_action(service, combatants)
                milliseconds = (time.process_time() - began) * 1000 / ACTIONS
                print(f"{combatants} combatants: {size} bytes and {milliseconds:.2f} ms an action")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(sys.argv[1] if sys.argv[1:] else str(Path(folder, "tables.sqlite"))))
