"""The log of Cards on the Table."""

from nodice.messages import Message, Text, _, listed, ngettext, pgettext, sentences
from nodice.rules.checks.cards_on_the_table import events, phrases
from nodice.rules.checks.cards_on_the_table.phrases import complications, treasures
from nodice.rules.combat.sentences import because_of
from nodice.rules.rolls.sentences import group_result
from nodice.rules.wording import EventBook, Names, Words

EVENTS = EventBook()

_FROM: dict[events.Place, Message] = {
    "table": _("from the table"),
    "hand": _("from the hand"),
    "deck": _("from the deck"),
    "discard": _("from the discard pile"),
    "scored": _("from the score pile"),
    "resting": _("from the resting Kings"),
}
_TO: dict[events.Place, Message] = {
    "table": _("to the table"),
    "hand": _("to the hand"),
    "deck": _("to the deck"),
    "discard": _("to the discard pile"),
    "scored": _("to the score pile"),
}


def _stated(verdict: Text | None) -> Message | None:
    return _("{verdict}.", verdict=verdict) if verdict else None


@EVENTS.worded
def _roll(roll: events.Roll, names: Names) -> Words:
    blanks = {
        "name": roll.name or names.seat(roll.seat),
        "cards": names.cards(roll.cards),
        "purpose": phrases.purpose(roll.kind, roll.label, roll.mode, roll.owed),
        "working": (working := phrases.working(roll)),
    }
    if roll.victim:
        blanks["purpose"] = _("{attack} on {victim}", attack=blanks["purpose"], victim=roll.victim)
    if roll.secret and working:
        played = _("{name} secretly plays {cards} for {purpose}: {working}.", **blanks)
    elif working:
        played = _("{name} plays {cards} for {purpose}: {working}.", **blanks)
    else:
        played = _("{name} plays {cards} for {purpose}.", **blanks)
    counts = None
    if len(roll.cards) > 1:
        counts = _("The card that counts: {card}.", card=names.bare_card(roll.used))
    verdict = phrases.verdict(roll)
    group = group_result(roll.group).text if roll.group else None
    put = phrases.where_to(roll)
    number = roll.natural if roll.total is None else roll.total
    return Words(
        sentences(played, counts, _stated(verdict), because_of(roll.effects), group, put),
        verdict or str(number),
    )


@EVENTS.worded
def _drew_blind(event: events.DrewBlind, names: Names) -> Words:
    cards = names.cards(event.cards)
    return Words(_("The hand is empty, so the GM draws {cards} blind.", cards=cards))


@EVENTS.worded
def _roll_called(event: events.RollCalled, names: Names) -> Words:
    blanks = {
        "players": listed([names.seat(player) for player in event.players]),
        "purpose": phrases.purpose(event.kind, event.label, event.mode),
        "target": event.target,
    }
    if event.contest and event.label:
        return Words(
            _("The GM commits face down to a contest of {purpose} with {players}.", **blanks)
        )
    if event.contest:
        return Words(_("The GM commits face down to a contest with {players}.", **blanks))
    if event.target is None:
        return Words(_("The GM asks {players} for {purpose}.", **blanks))
    return Words(_("The GM asks {players} for {purpose} against {target}.", **blanks))


@EVENTS.worded
def _target_hidden(event: events.TargetHidden, names: Names) -> Words:
    return Words(_("The hidden target is {target}.", target=event.target))


@EVENTS.worded
def _death_saves(event: events.DeathSavesTallied, names: Names) -> Words:
    name = event.name or names.seat(event.player)
    dying = _(
        "{name} has passed {successes} and failed {failures}.",
        name=name,
        successes=event.successes,
        failures=event.failures,
    )
    return Words(
        {
            "dying": dying,
            "stable": _("{name} has passed three death saves and is stable.", name=name),
            "dead": _("{name} has failed three death saves and dies.", name=name),
            "revived": _("{name} is back with 1 hit point.", name=name),
            "cleared": _("The death saves of {name} are cleared.", name=name),
        }[event.result]
    )


@EVENTS.worded
def _level_gained(event: events.LevelGained, names: Names) -> Words:
    return Words(_("The party reaches level {level}!", level=event.level))


@EVENTS.worded
def _level_taken_back(event: events.LevelTakenBack, names: Names) -> Words:
    return Words(_("The party is back at level {level}.", level=event.level))


@EVENTS.worded
def _treasure_given(event: events.TreasureGiven, names: Names) -> Words:
    if not event.what:
        return Words(_("The party finds a treasure."), _("Treasure"))
    return Words(_("The party finds {what}.", what=event.what), _("Treasure"))


@EVENTS.worded
def _card_struck(event: events.CardStruck, names: Names) -> Words:
    text = _("Override: {card} earns nothing after all.", card=names.bare_card(event.card))
    return Words(text, _("Override"))


@EVENTS.worded
def _king_struck(event: events.KingStruck, names: Names) -> Words:
    return Words(_("Override: a King costs nothing after all."), _("Override"))


@EVENTS.worded
def _find_struck(event: events.FindStruck, names: Names) -> Words:
    what = event.what or treasures(1)
    return Words(_("Override: the party did not find {what} after all.", what=what), _("Override"))


@EVENTS.worded
def _treasure_listed(event: events.TreasureListed, names: Names) -> Words:
    return Words(
        ngettext(
            "The GM's list holds {count} treasure.",
            "The GM's list holds {count} treasures.",
            event.entries,
        )
    )


@EVENTS.worded
def _complication_added(event: events.ComplicationAdded, names: Names) -> Words:
    king, what = event.king, event.what
    if king is None:
        text = _("The GM adds a complication: {what}.", what=what)
        return Words(text if what else _("The GM adds a complication."), _("Complication"))
    blanks = {"name": king.name, "purpose": phrases.purpose(king.kind, king.label), "what": what}
    if what:
        text = _("{name}'s King for {purpose} has its cost: {what}.", **blanks)
    else:
        text = _("{name}'s King for {purpose} has its cost.", **blanks)
    return Words(text, _("Complication"))


@EVENTS.worded
def _scene_started(event: events.SceneStarted, names: Names) -> Words:
    if not event.cards:
        return Words(_("A new scene begins."))
    return Words(
        _("A new scene begins, which brings back {cards}.", cards=names.cards(event.cards))
    )


@EVENTS.worded
def _session_ended(event: events.SessionEnded, names: Names) -> Words:
    session = event.session
    earned = _(
        "Session {number} earned {experience} XP and {treasures}.",
        number=session.number,
        experience=session.experience,
        treasures=treasures(session.treasure),
    )
    now = {"level": event.level, "experience": event.experience}
    standing = _("The party is level {level} with {experience} XP.", **now)
    if session.levels:
        standing = ngettext(
            "The party gained a level and is now level {level} with {experience} XP.",
            "The party gained {count} levels and is now level {level} with {experience} XP.",
            session.levels,
            **now,
        )
    debts = [treasures(event.treasure_owed)] if event.treasure_owed else []
    debts += [complications(event.complications_owed)] if event.complications_owed else []
    owed = _("Still owed: {debts}.", debts=listed(debts)) if debts else None
    headline = _("End of session {number}", number=session.number)
    return Words(sentences(earned, standing, owed), headline)


@EVENTS.worded
def _card_moved(event: events.CardMoved, names: Names) -> Words:
    moved = _(
        "Override: the GM moves {card} {from_here} {to_there}.",
        card=names.card(event.card) if event.card else pgettext("object", "a card"),
        from_here=_FROM[event.source],
        to_there=_TO[event.to],
    )
    after = _("That card is dealt straight back to the table.") if event.dealt_back else None
    if event.replacing:
        after = _("That card replaces {other}.", other=names.card(event.replacing))
    return Words(sentences(moved, after), _("Override"))


@EVENTS.worded
def _unseen_shuffled(event: events.UnseenShuffled, names: Names) -> Words:
    text = _("Override: the GM shuffles the deck and the discard pile together.")
    return Words(text, _("Override"))


@EVENTS.worded
def _rewards_corrected(event: events.RewardsCorrected, names: Names) -> Words:
    return Words(
        _(
            "Override: the party is level {level} with {experience} XP, and is owed {treasures}"
            " and {complications}.",
            level=event.level,
            experience=event.experience,
            treasures=treasures(event.treasure),
            complications=complications(event.complications),
        ),
        _("Override"),
    )
