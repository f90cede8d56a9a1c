"""Which decision is in the centre: the most pressing, unless its user has taken up another."""

from collections.abc import Iterator
from typing import Any

from nodice.errors import Refusal
from nodice.rules.base import GM
from nodice.rules.combat.damage_rolls import BlowOffer
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import GAMES
from nodice.rules.views.choices import ActionBody, Choice
from nodice.rules.views.prompts import Prompt
from nodice.rules.views.turns import Turn
from nodice.table import TableView
from nodice.table.questions import Questions
from nodice.web.centre.draft import Draft, key


@frozen(kw_only=True)
class Decision:
    """It answers a `prompt`, or with none is whatever the creature of `turn` chooses to do.

    The `draft` has only what still holds. `lapsed` is whether the browser has one for a decision
    that is over, and `after` is the one to go on with when this decision has been made.
    """

    view: TableView
    questions: Questions
    draft: Draft
    lapsed: bool
    after: ActionBody
    prompt: Prompt | None
    turn: Turn
    on_turn: bool
    others: tuple[Prompt, ...]
    pressing: tuple[str, ...]
    own: str
    """What a draft is `about` that answers no prompt."""

    @property
    def seat(self) -> str:
        """Whose decision it is, even if the GM makes it for them."""
        return self.prompt.seat if self.prompt else self.turn.seat

    @property
    def has_sheet(self) -> bool:
        """Whether the creature has more than the rolls that its game gives to everyone."""
        assumed = GAMES[self.view.game].dice.assumed
        return any(e.shortcut and e.shortcut not in assumed for e in self.turn.choices)

    def turning_to(self, about: str, **said: Any) -> ActionBody:
        """The change to the draft that takes up another decision."""
        fresh: ActionBody = {
            "choice": "",
            "targets": None,
            "typed": {},
            "extras": None,
            "adjusting": False,
        }
        return {**fresh, "about": about, "despite": self.pressing, **said}


def key_of(prompt: Prompt) -> str:
    first = prompt.choices[0].action if prompt.choices else {}
    return key(prompt.kind, prompt.seat, prompt.creatures, prompt.about, first.get("blow"))


def decide(view: TableView, questions: Questions, sent: Draft) -> Decision:
    fight = view.initiative
    now = key(fight.round, fight.current) if questions.runs_several() else ""
    draft = replace(sent, turn=now, who=sent.who if sent.turn == now else "")
    usual = next((each.turn for each in view.prompts if each.turn), None)
    try:
        turn = usual if usual and not draft.who else questions.turn(draft.who)
    except Refusal:  # it has left, and takes its draft along
        draft = replace(draft.anew(""), who="")
        turn = usual or questions.turn(None)

    asked = [each for each in view.prompts if not each.turn and each.kind != "draw"]
    pressing = [key_of(each) for each in asked if each.seat == turn.seat and _presses(each)]
    prompts = {key_of(each): each for each in (*_each_blow(view), *asked)}
    own = key("own", now if view.seat == GM else "")
    holds = draft.about == own or draft.about in prompts
    waited_for = (each for each in pressing if not (holds and each in draft.despite))
    about = next(waited_for, draft.about if holds else own)
    draft = draft if about == draft.about else draft.anew(about)
    if about != own and draft.made_for != about:
        draft = draft.without_options(about)
    # On a turn of the GM's own, another creature is chosen for one roll only.
    stays = draft.who and not (usual and view.seat == GM and turn.seat == GM)
    return Decision(
        view=view,
        questions=questions,
        draft=draft,
        lapsed=bool(sent.about) and not holds,
        after={"turn": now, "who": draft.who} if stays else {},
        prompt=prompts.pop(about, None),
        turn=turn,
        on_turn=bool(fight.current) and turn.creature.partition(".")[0] == fight.current,
        others=tuple(prompts.values()),
        pressing=tuple(pressing),
        own=own,
    )


def _presses(prompt: Prompt) -> bool:
    return prompt.kind != "legendary"


def _each_blow(view: TableView) -> Iterator[Prompt]:
    """Damage that no prompt has to itself: one hit of several, or one that waits for saves."""
    if not view.creatures.blows:
        return
    named = {each.choices[0].action.get("blow") for each in view.prompts if each.kind == "damage"}
    rollable = next(
        (e.blows for e in view.offers if isinstance(e, BlowOffer) and e.type == "roll_damage"), ()
    )
    for blow in view.creatures.blows:
        if blow.id not in named and (blow.parts or blow.stage != "saves"):
            roll = Choice(kind="damage", name="", action={"type": "roll_damage", "blow": blow.id})
            drop = {"type": "dismiss_damage", "blow": blow.id}
            dismiss = Choice(kind="decline", name="dismiss", action=drop)
            yield Prompt(
                kind="damage",
                seat=view.seat,
                creatures=tuple(each.id for each in blow.targets),
                names=tuple(each.name for each in blow.targets),
                about=blow.label,
                choices=(roll, dismiss) if blow.id in rollable else (dismiss,),
            )
