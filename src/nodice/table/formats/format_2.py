"""From format 2 to format 3. This knows both as plain JSON, so no later change can break it."""

import re
from itertools import pairwise
from typing import Any

Document = dict[str, Any]

_TALLIES = ("fatigue", "successes", "failures", "shock", "new_shock")
_DEATH_SAVE = {"reason": "death_save", "dc": 10}
_OF_A_CALL = ("kind", "label", "mode", "target")
_D20 = re.compile(
    r"[12]d20(?:(?P<keeps>k[hl])1)?(?P<modifier>[+-][0-9]{1,3})?(?P<bonus>[+-]\S{1,100})?"
    r"(?: vs (?P<target>-?[0-9]{1,3}))?"
)
_MODES = {"kh": "advantage", "kl": "disadvantage"}


def state(document: Document) -> Document:
    board, campaign = document["board"], document["campaign"]
    _choices_by_whom(board["fight"])
    for blow in board["creatures"].get("blows", ()):
        blow["hit"] = not blow.get("save")
    for creature in board["creatures"].get("all", ()):
        creature["stats"]["edges"] = creature.pop("edges", [])
        in_fight = board["fight"].get("round") and creature.get("listed")
        for member in creature["members"]:
            _member(member, board["game"], turns=bool(in_fight))
            _timers(member, board["fight"])
    board["rolls"] = _rolls(board)
    for checks in campaign.get("set_aside", {}).values():
        _of_cards(checks)
    campaign["notes_unlisted_until"] = document["version"]
    return document


def event(document: Document) -> Document:
    """A call is no longer the cards' own."""
    if document["data"].get("type") == "call_cancelled":
        document.pop("system", None)
    return document


def _member(member: Document, game: str, *, turns: bool) -> None:
    member["tallies"] = {name: count for name in _TALLIES if (count := member.pop(name, 0))}
    for condition in member.get("conditions", ()):
        if game == "dnd5e" and condition["name"] == "exhausted":
            condition |= {"name": "exhaustion", "level": 1}
    owed = member.setdefault("owed", [])
    # Death saves used to stop with the fight.
    if member.get("down") == "dying" and not (turns or owed or member.get("defeated")):
        owed.append(_DEATH_SAVE)


def _timers(member: Document, fight: Document) -> None:
    """A new deal did not make a timer forget the round that it had counted."""
    waiting = {e["id"] for e in fight.get("order", ()) if not (e.get("begun") or e.get("acted"))}
    for timer in (each["timer"] for each in member.get("conditions", ()) if each.get("timer")):
        if timer["of"] in waiting:
            timer["counted"] = 0


def _choices_by_whom(fight: Document) -> None:
    """A joker's choice was a position. Its holder stands there, so the order tells before whom."""
    ids = [each["id"] for each in fight.get("order", ())]
    following = dict(pairwise([*ids, "last"]))
    fight["choices"] = [
        {"combatant": id, "before": "first" if each["position"] == 1 else following[id]}
        for each in fight.get("choices", ())
        if (id := each["combatant"]) in following
    ]


def _rolls(board: Document) -> Document:
    """Calls were kept twice, with the cards and with the dice. The board now has one kind."""
    old, checks = board.get("rolls", {}), board["checks"] or {}
    calls, answers = _of_cards(checks) if "calls" in checks else ([], [])
    more, given = _of_dice(old.get("call"), len(calls) + 1)
    # A player waits for one roll at a time, and the dice's call is the one for this game.
    asked = {each["player"] for each in more} - {e["player"] for e in calls if e["contest"]}
    calls = [each for each in calls if each["player"] not in asked]
    calls += [each for each in more if each["player"] in asked]
    answers = [e for e in answers + given if any(e["group"] == call["group"] for call in calls)]
    order, blows = board["fight"].get("order", ()), board["creatures"].get("blows", ())
    lucky = {each["profile"].get("seat") or "gm" for each in order if each.get("fate")}
    return {
        "calls": calls,
        "answers": answers,
        "calls_made": max((each["number"] for each in calls), default=0),
        "threats": [_threat(each) for each in old.get("threats", ())],
        "last": [_last(each, blows) for each in old.get("last", ()) if each["seat"] in lucky],
    }


def _of_cards(checks: Document) -> tuple[list[Document], list[Document]]:
    """Take the calls out of the cards' state. A group had only counted its answers."""
    old = checks.pop("calls", [])
    calls: list[Document] = []
    answers: list[Document] = []
    for number, each in enumerate(old, 1):
        group, hidden = each.get("group"), each.get("hide_outcome", False)
        first = next(
            n for n, e in enumerate(old, 1) if e is each or (group and e["group"] == group)
        )
        call = {key: each[key] for key in ("player", *_OF_A_CALL) if key in each}
        call["withheld"] = ["target"] * each.get("hide_target", False) + ["outcome"] * hidden
        calls.append(
            call | {"number": number, "group": first, "contest": bool(each.get("opposition"))}
        )
        if side := each.get("opposition"):
            label = each.get("label", "") if side.get("label") is None else side["label"]
            checks["opposition"] = side | {"call": number, "label": label}
        if group and first == number:
            waiting = {e["player"] for e in old if e["group"] == group}
            done = [seat for seat in group["players"] if seat not in waiting][: group["rolled"]]
            for place, seat in enumerate(done):
                outcome = "success" if place < group["succeeded"] else "failure"
                answer = {"seat": seat, "outcome": outcome, "standing": [True, 0]}
                answers.append(answer | {"group": first, "hidden": hidden})
    return calls, answers


def _of_dice(old: Document | None, number: int) -> tuple[list[Document], list[Document]]:
    if not old:
        return [], []
    call = {key: old[key] for key in (*_OF_A_CALL, "modifier", "withheld", "contest")}
    call |= {"number": number, "group": number, "rival": old.get("opponent")}
    of_the_group = {"group": number, "hidden": "outcome" in old["withheld"]}
    answers = [each | of_the_group for each in old.get("answers", ())]
    return [call | {"player": seat} for seat in old["waiting"]], answers


def _threat(swing: Document) -> Document:
    weapon = swing["shortcut"] or {}
    dice = swing["damage"] or weapon.get("damage")
    first = [{"dice": dice, "type": weapon.get("damage_type")}] if dice else []
    blow = {
        "seat": swing["seat"],
        "attacker": swing["attacker"],
        "targets": [{"id": swing["victim"]}],
        "label": weapon.get("name", ""),
        "parts": first + weapon.get("more_damage", []),
        "hit": True,
    }
    kept = ("seat", "victim", "secret", "number")
    return {key: swing[key] for key in kept if key in swing} | {"blows": [blow]}


def _of_a_d20(dice: str) -> Document:
    """What was chosen or typed for an attack."""
    if not (found := _D20.fullmatch(dice)):
        return {}
    typed = {"own_modifier": int(found["modifier"] or 0), "bonus_dice": found["bonus"]}
    target = found["target"] and int(found["target"])
    return typed | {"mode": _MODES.get(found["keeps"]), "target": target}


def _last(old: Document, blows: list[Document]) -> Document:
    """A missed attack can still hit, and a failed defence can still stop its blow."""
    last = {key: old[key] for key in ("seat", "label", "secret")}
    under = re.fullmatch(r"3d6 vs ([0-9]{1,2})", old["dice"])
    level = int(under[1]) + old.get("shock", 0) if under else None
    if (swing := old.get("missed")) and (swing["shortcut"] or level):
        request = {"combatant": swing["attacker"], "against": swing["victim"], "level": level}
        request |= {"shortcut": (swing["shortcut"] or {}).get("name"), "damage": swing["damage"]}
        return last | {"request": request | _of_a_d20(old["dice"]) | {"secret": old["secret"]}}
    for blow in (each for each in blows if each["id"] == old.get("blow") and level):
        victim = blow["targets"][0]["id"]
        threat = {"seat": blow["seat"], "victim": victim, "blows": [blow], "secret": old["secret"]}
        request = {"combatant": victim, "defence": old["reason"], "level": level}
        stakes = {"added": {"blows": [blow]}, "removed": {"threats": [threat]}}
        return last | {"request": request} | stakes
    # Plain dice are told whole, so what was withheld is kept secret, or left out.
    withheld = old.get("withheld", ())
    hides = "working" in withheld or ("target" in withheld and " vs " in old["dice"])
    if old["seat"] == "gm":
        return last | {"dice": old["dice"], "secret": old["secret"] or hides}
    return last | {"dice": old["dice"].partition(" vs ")[0] if hides else old["dice"]}
