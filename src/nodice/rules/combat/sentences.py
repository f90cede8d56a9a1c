"""The log of wounds, conditions and rests."""

from collections.abc import Iterable, Sequence

from nodice import terms
from nodice.messages import Message, Text, _, listed, ngettext, pgettext, sentences
from nodice.rules import dice
from nodice.rules.combat import events
from nodice.rules.games.effect_book import title_of
from nodice.rules.games.registry import GAMES
from nodice.rules.model.damage import Step, Taken
from nodice.rules.model.member import Health
from nodice.rules.wording import EventBook, Names, Words
from nodice.text import figure

EVENTS = EventBook()

HEALTH: dict[Health, Message] = {
    "up": pgettext("health", "up"),
    "dying": pgettext("health", "dying"),
    "stable": pgettext("health", "stable"),
    "reeling": pgettext("health", "reeling"),
    "collapsing": pgettext("health", "collapsing"),
    "dead": pgettext("health", "dead"),
}
REASONS = {key: name for game in GAMES.values() for key, name in game.reasons.items()}
LOCATIONS = {key: name for game in GAMES.values() for key, name in game.locations.items()}
_EFFECTS = {key: each for game in GAMES.values() for key, each in game.effects.all.items()}
_DAMAGE_TYPES = {key: name for game in GAMES.values() for key, name in game.damage_types.items()}


def condition_name(key: str, level: int | None = None) -> Text:
    """A game's own in the reader's words. Any other is the table's word."""
    name = title_of(_EFFECTS[key]) if key in _EFFECTS else LOCATIONS.get(key, key)
    return name if level is None else _("{condition} {level}", condition=name, level=level)


def because_of(effects: Sequence[str]) -> Message | None:
    """For the end of a roll's line."""
    named = listed(map(condition_name, effects), "comma")
    return _("Counted: {effects}.", effects=named) if effects else None


def few(names: Sequence[str]) -> Text:
    """`Ogre and Wolf`, `Goblin 1 and 6 more`."""
    if len(names) <= 2:
        return listed(names)
    return _("{name} and {count} more", name=names[0], count=len(names) - 1)


def working(parts: Iterable[Taken]) -> Message:
    """`27 fire, 13 after the save, 6 after resistance`."""
    return listed(
        listed([_of_type(part.amount, part.type), *map(_step, part.steps)], "comma")
        for part in parts
    )


def _of_type(amount: object, kind: str | None) -> Text:
    if kind is None:
        return str(amount)
    return _("{amount} {type}", amount=amount, type=_DAMAGE_TYPES.get(kind, kind))


def _step(step: Step) -> Message:
    return {
        "saved": _("{left} after the save", left=step.leaves),
        "evaded": _("{left} after evasion", left=step.leaves),
        "halved": _("{left} after the reaction", left=step.leaves),
        "limit": _("{left} at most for that limb", left=step.leaves),
        "immune": _("{left} after immunity", left=step.leaves),
        "resistant": _("{left} after resistance", left=step.leaves),
        "vulnerable": _("{left} with vulnerability", left=step.leaves),
        "dr": _("{left} after DR {dr}", left=step.leaves, dr=step.by),
        "multiplier": _("{left} at ×{multiplier}", left=step.leaves, multiplier=step.by),
    }[step.rule]


def _now_at(event: events.Damaged | events.Healed) -> Message:
    if event.max_hp is None:
        left = _("Damage so far: {taken}.", taken=max(0, -(event.hp or 0)))
    else:
        left = _("Now at {hp} of {most} HP.", hp=figure(event.hp or 0), most=event.max_hp)
    changed = event.health != event.was
    return sentences(left, _health(event.name, event.health) if changed else None)


def _weighed(event: events.Damaged) -> Message:
    if not event.new_wounds:
        return _("Toughness {toughness}: no wound.", toughness=event.toughness)
    return ngettext(
        "Toughness {toughness}: {count} wound, {all} in all.",
        "Toughness {toughness}: {count} wounds, {all} in all.",
        event.new_wounds,
        toughness=event.toughness,
        all=event.wound_count,
    )


def _health(name: str, health: Health) -> Message:
    return {
        "up": _("{name} is up again.", name=name),
        "dying": _("{name} is dying.", name=name),
        "stable": _("{name} is stable.", name=name),
        "reeling": _("{name} is reeling.", name=name),
        "collapsing": _("{name} is close to collapse.", name=name),
        "dead": _("{name} is dead.", name=name),
    }[health]


@EVENTS.worded
def _damaged(event: events.Damaged, names: Names) -> Words:
    name, taken, failures = event.name, event.taken, event.failures
    first, *more = event.parts
    if more or first.steps:
        how = working(event.parts)
        takes = _("{name} takes {taken} damage ({working}).", name=name, taken=taken, working=how)
    elif first.type:
        kind = _DAMAGE_TYPES.get(first.type, first.type)
        takes = _("{name} takes {taken} {type} damage.", name=name, taken=taken, type=kind)
    else:
        takes = _("{name} takes {taken} damage.", name=name, taken=taken)
    due = listed([REASONS.get(reason, reason) for reason in event.owes], "comma")
    where = LOCATIONS.get(event.location or "")
    before = (
        (where, _("Hit location: {location}.", location=where)),
        (event.absorbed, _("Temporary hit points take {amount}.", amount=event.absorbed)),
        (event.fatigue, _("Fatigue points lost: {amount}.", amount=event.fatigue)),
    )
    after = (
        (failures, _("Failed death saves: {failures}.", failures=failures)),
        (event.shock, _("Shock: −{shock}.", shock=event.shock)),
        (len(event.owes), _("Now due: {rolls}.", rolls=due)),
    )
    told = (*before, (1, _now_at(event) if event.toughness is None else _weighed(event)), *after)
    text = sentences(takes, *(sentence for applies, sentence in told if applies))
    return Words(text, _("{total} damage", total=taken) if event.party else None)


@EVENTS.worded
def _healed(event: events.Healed, names: Names) -> Words:
    name = event.name
    if event.pool == "temp_hp":
        return Words(_("{name} has {hp} temporary HP.", name=name, hp=event.temp_hp))
    if event.pool == "fp":
        return Words(_("{name} regains {amount} FP.", name=name, amount=event.by))
    if event.pool == "wounds":
        return Words(
            ngettext(
                "{name} is healed of {count} wound.",
                "{name} is healed of {count} wounds.",
                event.by,
                name=name,
            )
        )
    regains = _("{name} regains {amount} HP.", name=name, amount=event.by)
    return Words(sentences(regains, _now_at(event)))


@EVENTS.worded
def _wounds_cancelled(event: events.WoundsCancelled, names: Names) -> Words:
    return Words(
        ngettext(
            "{name} is spared {count} wound, which leaves {left}.",
            "{name} is spared {count} wounds, which leaves {left}.",
            event.by,
            name=event.name,
            left=event.wound_count,
        )
    )


@EVENTS.worded
def _hit_points(event: events.HitPointsChanged, names: Names) -> Words:
    name, amount, hp = event.name, abs(event.by), figure(event.hp)
    if event.by < 0:
        change = _("{name} loses {amount} HP.", name=name, amount=amount)
    else:
        change = _("{name} regains {amount} HP.", name=name, amount=amount)
    if event.counts_down and event.hp <= 0:
        return Words(sentences(change, _("Damage so far: {taken}.", taken=-event.hp)))
    return Words(sentences(change, _("Now at {hp} HP.", hp=hp)))


@EVENTS.worded
def _looks(event: events.Looks, names: Names) -> Words:
    looks = {
        None: _("{name} looks unhurt.", name=event.name),
        "hurt": _("{name} is hurt.", name=event.name),
        "bloodied": _("{name} is bloodied.", name=event.name),
    }
    return Words(looks[event.wounds])


@EVENTS.worded
def _conditions(event: events.ConditionsSet, names: Names) -> Words:
    if not event.conditions:
        return Words(_("{name}: no conditions.", name=event.name))
    conditions = listed(map(condition_name, event.conditions))
    return Words(_("{name}: {conditions}.", name=event.name, conditions=conditions))


@EVENTS.worded
def _condition(event: events.ConditionChanged, names: Names) -> Words:
    name, condition = event.name, condition_name(event.condition, event.level)
    if event.change == "immune":
        return Words(_("{name} is immune to being {condition}.", name=name, condition=condition))
    if event.change == "barred":
        return Words(_("{name} cannot be {condition} now.", name=name, condition=condition))
    if event.change != "added":
        return Words(_("{name} is no longer {condition}.", name=name, condition=condition))
    if event.rounds is None:
        return Words(_("{name} is now {condition}.", name=name, condition=condition))
    return Words(
        ngettext(
            "{name} is {condition} for {count} round.",
            "{name} is {condition} for {count} rounds.",
            event.rounds,
            name=name,
            condition=condition,
        )
    )


@EVENTS.worded
def _rested(event: events.Rested, names: Names) -> Words:
    if event.kind == "long":
        rest, headline = _("A long rest restores all hit points."), _("Long rest")
    else:
        rest, headline = (
            _("A short rest: each player rolls or types their healing."),
            _("Short rest"),
        )
    dying = (_("{name} is dying, and gains nothing by it.", name=each) for each in event.dying)
    return Words(sentences(rest, *dying), headline)


@EVENTS.worded
def _stabilised(event: events.Stabilised, names: Names) -> Words:
    return Words(_health(event.name, "stable"), _("Stable"))


@EVENTS.worded
def _effect_defined(event: events.EffectDefined, names: Names) -> Words:
    if event.kept:
        return Words(_("The GM has made the effect {name}.", name=event.name))
    return Words(_("The effect {name} is deleted.", name=event.name))


@EVENTS.worded
def _pool(event: events.PoolChanged, names: Names) -> Words:
    blanks = {"name": event.name, "pool": event.pool, "rolled": event.rolled}
    if event.rolled is None:
        told = _(
            "{name}, {pool}: {left} of {most} left.", **blanks, left=event.left, most=event.most
        )
        return Words(told)
    if event.left:
        return Words(_("{name} rolls {rolled}, and {pool} is back.", **blanks))
    return Words(_("{name} rolls {rolled}, and {pool} is not back yet.", **blanks))


@EVENTS.worded
def _effect(event: events.EffectUsed, names: Names) -> Words:
    who, targets = event.name or names.seat(event.seat), listed(event.targets)
    effect = event.label or _("an effect")
    if event.targets:
        used = _("{name} uses {effect} on {targets}.", name=who, effect=effect, targets=targets)
    else:
        used = _("{name} uses {effect}.", name=who, effect=effect)
    if event.save is None:
        return Words(used, event.label or None)
    save = terms.shortcut_name(terms.standard_roll(event.save, "save") or event.save)
    if event.dc is None:
        due = _("Now due: {rolls}.", rolls=save)
    else:
        due = _("Now due: {roll} against DC {dc}.", roll=save, dc=event.dc)
    return Words(sentences(used, due), event.label or save)


def _thrown(part: dice.RolledDamage) -> Text:
    amount = _of_type(part.amount, part.type)
    if not any(term.dice for term in part.terms):
        return amount
    how = dice.working(part.terms)
    return _("{dice}: {working} = {amount}", dice=part.dice, working=how, amount=amount)


@EVENTS.worded
def _damage_rolled(event: events.DamageRolled, names: Names) -> Words:
    who, how = event.name or names.seat(event.seat), listed(map(_thrown, event.parts))
    label: Text = event.label
    if label and event.targets:
        label = _("{attack} on {victim}", attack=label, victim=few(event.targets))
    if label:
        rolls = _("{name} rolls damage for {label}: {how}.", name=who, label=label, how=how)
    elif event.targets:
        whom = few(event.targets)
        rolls = _("{name} rolls damage to {victim}: {how}.", name=who, victim=whom, how=how)
    else:
        rolls = _("{name} rolls damage: {how}.", name=who, how=how)
    if event.critical:
        more = _("It is a hit with a raise.") if event.by_raise else _("It is a critical hit.")
        rolls = sentences(rolls, more)
    return Words(
        sentences(rolls, because_of(event.effects)), _("{total} damage", total=event.total)
    )


@EVENTS.worded
def _damage_dismissed(event: events.DamageDismissed, names: Names) -> Words:
    who = event.name or names.seat(event.seat)
    if event.lapsed:
        return Words(_("The damage that {name} had waiting is dropped.", name=who))
    return Words(_("{name} deals no damage after all.", name=who))


@EVENTS.worded
def _healing_rolled(event: events.HealingRolled, names: Names) -> Words:
    text = _(
        "{name} rolls {dice} to heal {targets}: {working} = {total}.",
        name=names.seat(event.seat),
        targets=few(event.targets),
        dice=event.dice,
        working=dice.working(event.terms),
        total=event.total,
    )
    return Words(text, _("{total} healing", total=event.total))


@EVENTS.worded
def _roll_settled(event: events.RollSettled, names: Names) -> Words:
    name, roll = event.name, REASONS.get(event.reason, event.reason)
    if event.declined:
        return Words(_("{roll}: {name} declines.", roll=roll, name=name))
    result = {
        None: _("{roll}: {name} need not roll.", roll=roll, name=name),
        True: _("{roll}: {name} succeeds.", roll=roll, name=name),
        False: _("{roll}: {name} fails.", roll=roll, name=name),
    }[event.success]
    if event.status is None or event.status == "dying":
        return Words(sentences(result, because_of(event.effects)))
    now = _health(name, "up" if event.status == "revived" else event.status)
    return Words(sentences(result, now))
