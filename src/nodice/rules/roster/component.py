"""The roster, as a table sees it."""

from nodice.cards.chance import Chance
from nodice.rules.base import Actor, Events, Moments, Players, require
from nodice.rules.frozen import replace
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.component import Component
from nodice.rules.roster import characters, encounters, giving, loading
from nodice.rules.roster.events import EVENTS


class Rostering(Component):
    actions = (
        loading.AddCharacters,
        loading.LoadCharacter,
        characters.EditCharacter,
        characters.RemoveCharacter,
        characters.AddShortcut,
        characters.RemoveShortcut,
        giving.GiveCharacter,
        giving.GiveMatching,
        giving.AnswerClaim,
        encounters.AddFromRoster,
        encounters.AddToEncounter,
        encounters.EditEncounter,
        encounters.SaveEncounter,
        encounters.LoadEncounter,
        encounters.DeleteEncounter,
    )
    events = EVENTS

    def moments(self, board: AnyBoard) -> Moments:
        return {"encounters": board.roster.encounters}

    def reseat(self, board: AnyBoard, gm: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        sheets = board.roster.sheets
        if all(sheet.seat in (None, *gm.players) for sheet in sheets):
            return board, ()
        kept = (each if each.seat in gm.players else replace(each, seat=None) for each in sheets)
        return characters.with_sheets(board, kept), ()

    def audit(self, board: AnyBoard, players: Players) -> None:
        sheets = board.roster.sheets
        given = [sheet.seat for sheet in sheets if sheet.seat]
        require(len(given) == len(players.keys() & given), "a character belongs to no player")
        require(len({sheet.id for sheet in sheets}) == len(sheets), "two characters have one id")
        require(
            all(foe.seat is None for each in board.roster.encounters for foe in each.foes),
            "an encounter holds a player",
        )
