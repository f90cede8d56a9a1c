"""Views and events as the library gives them, for type checkers.

Written by `python -m scripts.write_shapes` from the classes that build them. Do not edit it.
"""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class AwaySetEvent(TypedDict):
    type: Literal["away"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    away: bool


class BodiesBody(TypedDict):
    id: str
    name: str
    conditions: list[str]
    lasting: dict[str, int]
    levels: dict[str, int]
    defeated: bool
    health: Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
    wounds: Literal["hurt", "bloodied"] | None
    hp: NotRequired[int | None]
    max_hp: NotRequired[int | None]
    temp_hp: NotRequired[int]
    damage_taken: NotRequired[int | None]
    fp: NotRequired[int | None]
    max_fp: NotRequired[int | None]
    shock: NotRequired[int]
    successes: NotRequired[int]
    failures: NotRequired[int]
    wound_count: NotRequired[int]


class BodiesCountedBody(TypedDict):
    id: str
    name: str
    conditions: list[str]
    lasting: dict[str, int]
    levels: dict[str, int]
    defeated: bool
    health: Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
    wounds: Literal["hurt", "bloodied"] | None
    hp: int | None
    max_hp: int | None
    temp_hp: int
    damage_taken: int | None
    fp: int | None
    max_fp: int | None
    shock: int
    successes: int
    failures: int
    wound_count: int


class CampaignView(TypedDict):
    session: int
    waiting: list[RuleChange]
    set_aside: list[str]


class CardOffer(TypedDict):
    type: Literal["move_card"]
    cards: list[str]


class CardsOnTheTableCallView(TypedDict):
    player: str
    kind: Literal["check", "save", "attack", "death_save", "initiative", "defence"]
    label: str
    mode: Literal["normal", "advantage", "disadvantage"]
    target: int | None
    hide_target: bool
    contest: bool
    hide_outcome: bool


class CardsOnTheTableCardMovedEvent(TypedDict):
    type: Literal["card_moved"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    card: str | None
    source: Literal["table", "hand", "deck", "discard", "scored", "resting"]
    to: Literal["table", "hand", "deck", "discard", "scored", "resting"]
    replacing: str | None
    dealt_back: bool


class CardsOnTheTableCardStruckEvent(TypedDict):
    type: Literal["card_struck"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    card: str


class CardsOnTheTableComplicationAddedEvent(TypedDict):
    type: Literal["complication_added"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    what: str
    king: CardsOnTheTableKing | None


class CardsOnTheTableDeathSaves(TypedDict):
    player: str
    successes: int
    failures: int


class CardsOnTheTableDeathSavesTalliedEvent(TypedDict):
    type: Literal["death_saves"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    player: str
    successes: int
    failures: int
    result: Literal["dying", "stable", "dead", "revived", "cleared"]
    name: str


class CardsOnTheTableDrewBlindEvent(TypedDict):
    type: Literal["drew_blind"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    cards: list[str]


class CardsOnTheTableEarning(TypedDict):
    card: str
    name: str
    kind: Literal["check", "save", "attack", "death_save", "initiative", "defence"]
    label: str
    experience: int
    treasure: int


class CardsOnTheTableFindStruckEvent(TypedDict):
    type: Literal["find_struck"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    what: str


class CardsOnTheTableKing(TypedDict):
    seat: str
    name: str
    kind: Literal["check", "save", "attack", "death_save", "initiative", "defence"]
    label: str


class CardsOnTheTableKingStruckEvent(TypedDict):
    type: Literal["king_struck"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]


class CardsOnTheTableLevelGainedEvent(TypedDict):
    type: Literal["level_gained"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    level: int


class CardsOnTheTableLevelTakenBackEvent(TypedDict):
    type: Literal["level_taken_back"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    level: int


class CardsOnTheTablePickOffer(TypedDict):
    type: Literal["contest", "gm_play", "play"]
    cards: list[str]
    picks: dict[str, int]


class CardsOnTheTableRewardsCorrectedEvent(TypedDict):
    type: Literal["rewards_corrected"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    experience: int
    level: int
    treasure: int
    complications: int


class CardsOnTheTableRollCalledEvent(TypedDict):
    type: Literal["roll_called"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    players: list[str]
    kind: Literal["check", "save", "attack", "death_save", "initiative", "defence"]
    label: str
    mode: Literal["normal", "advantage", "disadvantage"]
    target: int | None
    contest: bool


class CardsOnTheTableRollEvent(TypedDict):
    type: Literal["roll"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: bool
    seat: str
    kind: Literal["check", "save", "attack", "death_save", "initiative", "defence"]
    mode: Literal["normal", "advantage", "disadvantage"]
    label: str
    cards: list[str]
    used: str
    natural: int | None
    modifier: int
    total: int | None
    target: int | None
    outcome: (
        Literal[
            "critical_success", "success", "success_at_cost", "tie", "failure", "critical_failure"
        ]
        | None
    )
    experience: int
    treasure: int
    name: str
    victim: str
    bonus_dice: str
    bonus: int
    owed: str | None
    contest: bool
    group: RollsGroup | None
    effects: list[str]
    goes_to: list[Literal["table", "hand", "deck", "discard", "scored", "resting"]]


class CardsOnTheTableSceneStartedEvent(TypedDict):
    type: Literal["scene_started"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    cards: list[str]


class CardsOnTheTableSession(TypedDict):
    number: int
    experience: int
    levels: int
    treasure: int
    given: list[str]


class CardsOnTheTableSessionEndedEvent(TypedDict):
    type: Literal["session_ended"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    session: CardsOnTheTableSession
    level: int
    experience: int
    treasure_owed: int
    complications_owed: int


class CardsOnTheTableSettings(TypedDict):
    system: Literal["cards-on-the-table"]
    hours: float
    deck: Literal[26, 50, 52, 54] | None
    treasure: bool
    experience: bool
    secret_hand: bool
    table_size: int
    starting_hand: int
    hand_limit: int
    experience_per_level: int
    blind_disadvantage: bool
    kings_rest: bool
    starting_level: int
    initiative_cards: bool
    real_pack: bool


class CardsOnTheTableTargetHiddenEvent(TypedDict):
    type: Literal["target_hidden"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    target: int


class CardsOnTheTableTreasureGivenEvent(TypedDict):
    type: Literal["treasure_given"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    what: str


class CardsOnTheTableTreasureListedEvent(TypedDict):
    type: Literal["treasure_listed"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    entries: int


class CardsOnTheTableUnseenShuffledEvent(TypedDict):
    type: Literal["unseen_shuffled"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]


class CardsOnTheTableView(TypedDict):
    system: Literal["cards-on-the-table"]
    settings: CardsOnTheTableSettings
    table: list[str | None]
    scored: list[str]
    resting: list[str]
    experience: int
    level: int
    treasure: int
    complications: int
    session: CardsOnTheTableSession
    calls: list[CardsOnTheTableCallView]
    death_saves: list[CardsOnTheTableDeathSaves]
    hand_count: NotRequired[int]
    deck_count: NotRequired[int]
    discard_count: NotRequired[int]
    hand: NotRequired[list[str]]
    hand_low: NotRequired[bool]
    discard: NotRequired[list[str]]
    committed: NotRequired[list[str]]
    set_aside: NotRequired[list[str]]
    treasure_list: NotRequired[list[str]]
    kings: NotRequired[list[CardsOnTheTableKing]]
    earned: NotRequired[list[CardsOnTheTableEarning]]


class Character(TypedDict):
    name: str
    count: int
    speed: float | None
    dx: int | None
    ht: int | None
    hp: int | None
    initiative: int | None
    fp: int | None
    hp_dice: str | None
    resistances: list[str]
    immunities: list[str]
    vulnerabilities: list[str]
    condition_immunities: list[str]
    notes: list[str]
    shortcuts: list[Shortcut]
    traits: list[Trait]
    pools: list[Pool]
    multiattack: list[list[str]]
    edges: list[Literal["level_headed", "improved_level_headed", "quick", "hesitant"]]
    ac: int | None
    dodge: int | None
    parry: int | None
    block: int | None
    dr: int | None
    will: int | None
    per: int | None
    toughness: int | None
    wild_card: bool | None
    level: int | None
    cr: float | None
    xp: int | None
    attacks: int | None
    moves: str | None
    senses: str | None
    numbers: dict[str, int]


class Choice(TypedDict):
    kind: Literal[
        "attack",
        "routine",
        "effect",
        "healing",
        "stance",
        "check",
        "save",
        "roll",
        "card",
        "defence",
        "reaction",
        "damage",
        "decline",
    ]
    name: str
    action: dict[str, Any]
    shortcut: Shortcut | None
    routine: list[str]
    aims: ChoicesAims | None
    cards: bool
    level: int | None
    left: int | None
    slots: list[int]


class ChoicesAims(TypedDict):
    field: Literal["against", "targets"]
    side: Literal["foes", "friends"]
    most: int | None


class CombatBlowOffer(TypedDict):
    type: Literal["dismiss_damage", "roll_damage"]
    blows: list[str]


class CombatConditionChangedEvent(TypedDict):
    type: Literal["condition"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    condition: str
    change: Literal["added", "removed", "ended", "immune", "barred"]
    rounds: int | None
    at: Literal["start", "end"] | None
    level: int | None


class CombatConditionsSetEvent(TypedDict):
    type: Literal["conditions"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    conditions: list[str]


class CombatDamageDismissedEvent(TypedDict):
    type: Literal["damage_dismissed"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    name: str | None
    label: str
    targets: list[str]
    lapsed: bool


class CombatDamageRolledEvent(TypedDict):
    type: Literal["damage_rolled"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    name: str | None
    label: str
    targets: list[str]
    parts: list[DiceRolledDamage]
    total: int
    critical: bool
    by_raise: bool
    effects: list[str]


class CombatDamagedEvent(TypedDict):
    type: Literal["damage"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    hp: int | None
    max_hp: int | None
    temp_hp: int
    health: Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
    was: Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
    parts: list[DamageTaken]
    taken: int
    absorbed: int
    failures: int
    owes: list[str]
    party: bool
    location: str | None
    fatigue: int
    shock: int
    toughness: int | None
    new_wounds: int
    wound_count: int


class CombatEffectDefinedEvent(TypedDict):
    type: Literal["effect_defined"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    name: str
    kept: bool


class CombatEffectUsedEvent(TypedDict):
    type: Literal["effect"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    name: str | None
    label: str
    targets: list[str]
    save: str | None
    dc: int | None
    slot: int | None


class CombatHealedEvent(TypedDict):
    type: Literal["healed"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    hp: int | None
    max_hp: int | None
    temp_hp: int
    health: Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
    was: Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
    pool: Literal["hp", "temp_hp", "fp", "wounds"]
    by: int


class CombatHealingRolledEvent(TypedDict):
    type: Literal["healing_rolled"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    name: str | None
    label: str
    targets: list[str]
    dice: str
    terms: list[DiceRolledTerm]
    total: int


class CombatHitPointsChangedEvent(TypedDict):
    type: Literal["hit_points"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    hp: int
    by: int
    counts_down: bool


class CombatLooksEvent(TypedDict):
    type: Literal["looks"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    wounds: Literal["hurt", "bloodied"] | None


class CombatOwedOffer(TypedDict):
    type: Literal["settle_roll"]
    creatures: list[str]


class CombatPoolChangedEvent(TypedDict):
    type: Literal["pool"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    pool: str
    left: int
    most: int
    rolled: int | None


class CombatRestedEvent(TypedDict):
    type: Literal["rest"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    kind: Literal["short", "long"]
    dying: list[str]


class CombatRollSettledEvent(TypedDict):
    type: Literal["roll_settled"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    reason: str
    success: bool | None
    status: Literal["dying", "stable", "dead", "revived"] | None
    effects: list[str]
    declined: bool


class CombatStabilisedEvent(TypedDict):
    type: Literal["stabilised"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str


class CombatTargetOffer(TypedDict):
    type: Literal["add_condition", "damage", "heal", "remove_condition", "stabilise", "use_effect"]
    targets: list[str]


class CombatWoundsCancelledEvent(TypedDict):
    type: Literal["wounds_cancelled"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    by: int
    wound_count: int


class CreaturesAim(TypedDict):
    shortcut: str | None
    against: str | None


class CreaturesArmour(TypedDict):
    hits: int | None
    misses: int | None


class CreaturesBlowView(TypedDict):
    id: str
    seat: str
    label: str
    attacker: str | None
    dice: str
    parts: list[DamagePart]
    properties: list[Literal["magical", "silvered", "adamantine"]]
    bonus: int
    effects: list[str]
    location: str | None
    critical: bool
    save: str | None
    dc: int | None
    half: bool
    stage: Literal["saves", "ready", "confirm"]
    rolled: list[DiceRolledDamage] | None
    targets: list[CreaturesGmVictim | CreaturesVictim]


class CreaturesGmVictim(TypedDict):
    id: str
    name: str
    saved: bool | None
    dr: int | None
    taken: int | None
    parts: list[DamageTaken]
    guards: list[Trait]


class CreaturesHero(TypedDict):
    id: str
    name: str
    conditions: list[str]
    lasting: dict[str, int]
    levels: dict[str, int]
    defeated: bool
    health: Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
    wounds: Literal["hurt", "bloodied"] | None
    seat: str
    listed: bool
    resting: bool
    hp: int | None
    max_hp: int | None
    temp_hp: int
    damage_taken: int | None
    fp: int | None
    max_fp: int | None
    shock: int
    successes: int
    failures: int
    wound_count: int


class CreaturesOwedRoll(TypedDict):
    creature: str
    name: str
    seat: str | None
    reason: str
    ability: str | None
    dc: int | None
    modifier: int
    level: int | None
    label: str
    hide_dc: bool
    audience: str
    optional: bool


class CreaturesPace(TypedDict):
    speed: float
    speed_assumed: bool
    dx: int | None
    ht: int | None
    initiative: int
    edges: list[Literal["level_headed", "improved_level_headed", "quick", "hesitant"]]


class CreaturesStock(TypedDict):
    pools: list[Pool]
    traits: list[Trait]
    spent: dict[str, dict[str, int]]


class CreaturesSwitches(TypedDict):
    players_apply_damage: bool
    show_wounds: bool
    open_armour: bool


class CreaturesVictim(TypedDict):
    id: str
    name: str
    saved: bool | None
    dr: NotRequired[int | None]
    taken: NotRequired[int | None]
    parts: NotRequired[list[DamageTaken]]
    guards: NotRequired[list[Trait]]


class CreaturesView(TypedDict):
    switches: CreaturesSwitches
    party: list[CreaturesHero]
    pace: CreaturesPace | None
    owed: list[CreaturesOwedRoll]
    blows: list[CreaturesBlowView]
    aim: CreaturesAim | None
    aims: dict[str, CreaturesAim]
    at_hand: list[Shortcut]
    kits: dict[str, list[Shortcut]]
    stocks: dict[str, CreaturesStock]
    effects: list[Effect]


class DamagePart(TypedDict):
    dice: str
    type: str | None


class DamageStep(TypedDict):
    rule: Literal[
        "saved",
        "evaded",
        "halved",
        "immune",
        "resistant",
        "vulnerable",
        "dr",
        "multiplier",
        "limit",
    ]
    by: float | None
    leaves: int


class DamageTaken(TypedDict):
    amount: int
    type: str | None
    taken: int
    steps: list[DamageStep]


class DiceDie(TypedDict):
    sides: int
    face: int
    kept: bool
    exploded: bool
    raised_to: int | None


class DiceRolledDamage(TypedDict):
    dice: str
    terms: list[DiceRolledTerm]
    amount: int
    type: str | None
    divisor: float | None


class DiceRolledTerm(TypedDict):
    sign: int
    dice: list[DiceDie]
    value: int
    label: str
    working: str


class Effect(TypedDict):
    name: str
    kind: Literal["condition", "trait", "option", "state"]
    title: str
    note: str
    also: list[str]
    changes: list[EffectsChange]
    level: int | None
    most: int | None
    includes: list[str]
    brings: list[str]
    ends: list[str]
    bars: list[str]
    resists: list[str]
    immune: list[str]
    rounds: int | None
    at: Literal["start", "end"]
    once: bool
    optional: bool
    group: str | None
    secret: bool
    helpless: bool
    voluntary: bool
    stance: bool
    sustains: bool
    wears_off: bool
    heals: bool
    hurts: DamagePart | None
    hurts_at: Literal["start", "end"]
    stopped_by: list[str]
    at_zero: Literal["down", "save"] | None
    save: str | None


class EffectsChange(TypedDict):
    to: list[str]
    mode: Literal["normal", "advantage", "disadvantage"]
    add: int
    add_per_level: int
    dice: str | None
    halves: bool
    at_most: int | None
    result: Literal["fails", "succeeds", "critical", "evades"] | None
    from_level: int


class Grant(TypedDict):
    name: str
    level: int | None
    rounds: int | None
    at: Literal["start", "end"]
    own_turns: bool
    repeat: bool
    until: Literal["hurt", "attack"] | None
    worsens_to: str | None
    spares: str | None
    always: bool


class InitiativeCalledEvent(TypedDict):
    type: Literal["initiative_called"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]


class InitiativeChangedEvent(TypedDict):
    type: Literal["combatant"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    change: Literal[
        "added",
        "removed",
        "edited",
        "hidden",
        "revealed",
        "defeated",
        "revived",
        "split",
        "moved",
        "chose",
        "holds",
        "acts_now",
        "spent_fate",
        "redrew",
    ]
    count: int | None


class InitiativeCombatEndedEvent(TypedDict):
    type: Literal["combat_ended"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    rounds: int


class InitiativeCombatantOffer(TypedDict):
    type: Literal[
        "act_now",
        "change_hp",
        "defeat",
        "defend",
        "edit_combatant",
        "hide",
        "hold",
        "keep_card",
        "place",
        "redraw",
        "remove_combatant",
        "roll_owed",
        "set_pace",
        "set_pool",
        "set_total",
        "split_group",
    ]
    combatants: list[str]


class InitiativeDrawCalledEvent(TypedDict):
    type: Literal["draw_called"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    round: int


class InitiativeDrewEvent(TypedDict):
    type: Literal["drew"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str
    cards: list[str]
    best: str | None
    total: int | None
    fate: bool


class InitiativeEntry(TypedDict):
    id: str
    name: str
    conditions: list[str]
    lasting: dict[str, int]
    levels: dict[str, int]
    defeated: bool
    health: Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
    wounds: Literal["hurt", "bloodied"] | None
    count: int
    members: list[BodiesCountedBody | BodiesBody]
    armour: CreaturesArmour
    seat: str | None
    away: bool
    dealt: bool
    draws: int
    cards: list[str]
    best: str | None
    total: int | None
    bonus: int
    fate: bool
    acted: bool
    holding: bool
    choosing: bool
    chosen: bool
    initiative: NotRequired[int]
    companion: NotRequired[bool]
    hp: NotRequired[int | None]
    max_hp: NotRequired[int | None]
    temp_hp: NotRequired[int]
    damage_taken: NotRequired[int | None]
    fp: NotRequired[int | None]
    max_fp: NotRequired[int | None]
    shock: NotRequired[int]
    successes: NotRequired[int]
    failures: NotRequired[int]
    wound_count: NotRequired[int]
    speed: NotRequired[float]
    speed_assumed: NotRequired[bool]
    dx: NotRequired[int | None]
    ht: NotRequired[int | None]
    resistances: NotRequired[list[str]]
    immunities: NotRequired[list[str]]
    vulnerabilities: NotRequired[list[str]]
    condition_immunities: NotRequired[list[str]]
    hp_dice: NotRequired[str | None]
    edges: NotRequired[list[Literal["level_headed", "improved_level_headed", "quick", "hesitant"]]]
    hidden: NotRequired[bool]
    character: NotRequired[str | None]
    monster: NotRequired[str | None]
    kit: NotRequired[str | None]
    learnt: NotRequired[CreaturesArmour]
    ac: NotRequired[int | None]
    dodge: NotRequired[int | None]
    parry: NotRequired[int | None]
    block: NotRequired[int | None]
    dr: NotRequired[int | None]
    will: NotRequired[int | None]
    per: NotRequired[int | None]
    toughness: NotRequired[int | None]
    wild_card: NotRequired[bool | None]
    level: NotRequired[int | None]
    cr: NotRequired[float | None]
    xp: NotRequired[int | None]
    attacks: NotRequired[int | None]
    moves: NotRequired[str | None]
    senses: NotRequired[str | None]
    numbers: NotRequired[dict[str, int]]


class InitiativeNameOffer(TypedDict):
    type: Literal["name_card"]
    combatants: list[str]
    cards: list[str]


class InitiativeRoundBeganEvent(TypedDict):
    type: Literal["round"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    round: int


class InitiativeSettings(TypedDict):
    method: Literal["ranked-draw", "static", "savage", "d20"]
    deck: Literal["standard", "jokers", "tarot"] | list[str | list[str]]
    fate_point: bool
    top_trump: Literal[20, 21]
    real_pack: bool


class InitiativeTurnEvent(TypedDict):
    type: Literal["turn"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    combatant: str
    name: str


class InitiativeView(TypedDict):
    method: Literal["ranked-draw", "static", "savage", "d20"]
    settings: InitiativeSettings
    needs: list[str]
    by_cards: bool
    gathering: bool
    packs: int
    shuffle: bool
    round: int
    order: list[InitiativeEntry]
    current: str | None
    next: str | None


class JoinedEvent(TypedDict):
    type: Literal["joined"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    name: str


class LeftEvent(TypedDict):
    type: Literal["left"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    name: str


class LineLostEvent(TypedDict):
    type: Literal["line_lost"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]


class LiveOddsSetEvent(TypedDict):
    type: Literal["live_odds"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    on: bool


class NoteDeletedEvent(TypedDict):
    type: Literal["note_deleted"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    of: int


class NoteEditedEvent(TypedDict):
    type: Literal["note_edited"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: bool
    note: str
    of: int


class NotedEvent(TypedDict):
    type: Literal["note"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: bool
    note: str


class OpenedEvent(TypedDict):
    type: Literal["opened"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    name: str
    playing: str
    seeded: bool
    system: str | None
    method: str | None


class PlainOffer(TypedDict):
    type: Literal[
        "add_characters",
        "add_combatant",
        "add_combatants",
        "add_complication",
        "add_from_roster",
        "add_note",
        "add_party",
        "add_seat",
        "add_shortcut",
        "add_to_encounter",
        "answer_dice",
        "arrange",
        "call_check",
        "call_dice",
        "call_roll",
        "cancel_call",
        "cancel_check",
        "change_rules",
        "clear_death_saves",
        "correct_rewards",
        "deal_initiative",
        "define_effect",
        "delete_encounter",
        "delete_note",
        "edit_character",
        "edit_encounter",
        "edit_note",
        "end_combat",
        "end_dice_call",
        "end_rest",
        "end_session",
        "end_turn",
        "flip",
        "forget_effect",
        "give_character",
        "give_treasure",
        "join_fight",
        "leave",
        "load_character",
        "load_encounter",
        "make_roll",
        "move_card",
        "new_scene",
        "next_turn",
        "note_catch",
        "note_stakes",
        "remove_character",
        "remove_foes",
        "remove_seat",
        "remove_shortcut",
        "rename_seat",
        "rename_table",
        "resolve",
        "rest",
        "roll_dice",
        "save_encounter",
        "set_away",
        "set_live_odds",
        "set_treasure_list",
        "shuffle_unseen",
        "strike_reward",
        "undo",
        "use",
    ]


class Pool(TypedDict):
    name: str
    most: int
    back: Literal["short rest", "long rest", "turn", "recharge", "hit dice"]
    recharge_on: int
    slot: int | None


class Preview(TypedDict):
    rolls: list[PreviewsRollTerms]
    picks: int
    blind: int


class PreviewsForecast(TypedDict):
    card: str
    natural: int | None
    least: int | None
    most: int | None
    outcome: (
        Literal[
            "critical_success", "success", "success_at_cost", "tie", "failure", "critical_failure"
        ]
        | None
    )
    rank: int


class PreviewsReason(TypedDict):
    name: str
    level: int | None
    on: str | None
    counts: bool
    mode: Literal["normal", "advantage", "disadvantage"]
    add: int
    dice: str | None
    halves: bool
    result: Literal["fails", "succeeds", "critical", "evades"] | None
    armour: int
    damage: int
    flip: dict[str, Any] | None
    more: dict[str, Any] | None


class PreviewsRollTerms(TypedDict):
    kind: Literal["check", "save", "attack", "death_save", "initiative", "defence"]
    label: str
    name: str | None
    victim: str | None
    mode: Literal["normal", "advantage", "disadvantage"]
    level: int | None
    modifier: int
    bonus_dice: str
    target: int | None
    armour: CreaturesArmour | None
    fails: bool
    secret: bool
    reasons: list[PreviewsReason]
    picks: int
    forecast: list[PreviewsForecast]


class Prompt(TypedDict):
    kind: Literal[
        "defend", "damage", "owed", "call", "initiative", "draw", "rest", "turn", "legendary"
    ]
    seat: str
    creatures: list[str]
    names: list[str]
    about: str
    choices: list[Choice]
    extras: list[PromptsExtra]
    turn: Turn | None


class PromptsExtra(TypedDict):
    shortcut: Shortcut
    on: bool
    left: int | None
    slots: list[int]


class RenamedEvent(TypedDict):
    type: Literal["renamed"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str | None
    was: str
    name: str


class RollsCallCancelledEvent(TypedDict):
    type: Literal["call_cancelled"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    players: list[str]
    group: RollsGroup | None


class RollsCallEndedEvent(TypedDict):
    type: Literal["dice_call_ended"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    players: list[str]


class RollsCallView(TypedDict):
    label: str
    kind: Literal["check", "save", "attack", "death_save", "initiative", "defence"]
    mode: Literal["normal", "advantage", "disadvantage"]
    target: int | None
    modifier: int | None
    contest: bool
    hide_outcome: bool
    waiting: list[str]
    shortcut: Shortcut | None


class RollsContestDecidedEvent(TypedDict):
    type: Literal["dice_contest"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    label: str
    player: str
    opponent: str
    winner: str | None


class RollsDeathSaveCountedEvent(TypedDict):
    type: Literal["dice_death_save"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    name: str
    successes: int
    failures: int
    status: Literal["dying", "stable", "dead", "revived"]


class RollsDiceCalledEvent(TypedDict):
    type: Literal["dice_called"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    players: list[str]
    label: str
    kind: Literal["check", "save", "attack", "death_save", "initiative", "defence"]
    mode: Literal["normal", "advantage", "disadvantage"]
    target: int | None
    modifier: int | None
    contest: bool


class RollsDiceRolledEvent(TypedDict):
    type: Literal["dice"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: bool
    seat: str
    dice: str
    label: str
    terms: list[DiceRolledTerm]
    total: int
    target: int | None
    outcome: (
        Literal[
            "critical_success", "success", "success_at_cost", "tie", "failure", "critical_failure"
        ]
        | None
    )
    margin: int | None
    raises: int | None
    read_as: str
    style: str | None
    kind: Literal["check", "save", "attack", "death_save", "initiative", "defence"] | None
    reason: str | None
    name: str | None
    against: str | None
    shock: int
    joker: int
    mode: Literal["normal", "advantage", "disadvantage"]
    effects: list[str]


class RollsFateOffer(TypedDict):
    type: Literal["spend_fate"]
    combatants: list[str]
    rerolls: list[str]
    rolls: list[RollsReroll]


class RollsGroup(TypedDict):
    rolled: int
    succeeded: int
    outcome: (
        Literal[
            "critical_success", "success", "success_at_cost", "tie", "failure", "critical_failure"
        ]
        | None
    )


class RollsGroupJudgedEvent(TypedDict):
    type: Literal["dice_group"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    label: str
    successes: int
    rolls: int
    success: bool | None


class RollsReactedEvent(TypedDict):
    type: Literal["reacted"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    name: str
    label: str
    averted: bool


class RollsReroll(TypedDict):
    combatant: str
    label: str
    damage: bool


class RollsThreat(TypedDict):
    creature: str
    name: str
    seat: str | None
    attacker: str | None
    weapon: str | None
    defences: dict[str, int]
    reactions: list[str]
    failed_save: bool
    secret: bool


class RollsUndefendedEvent(TypedDict):
    type: Literal["undefended"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    name: str


class RollsView(TypedDict):
    style: str | None
    attributes: list[Shortcut]
    call: RollsCallView | None
    called: list[str]
    threats: list[RollsThreat]


class RosterChangedEvent(TypedDict):
    type: Literal["roster"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    change: Literal["removed", "saved", "deleted"]
    name: str


class RosterCharactersAddedEvent(TypedDict):
    type: Literal["characters_added"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    characters: list[str]
    updated: list[str]


class RosterClaim(TypedDict):
    combatant: str
    seat: str


class RosterClaimOffer(TypedDict):
    type: Literal["answer_claim"]
    claims: list[RosterClaim]


class RosterEntry(TypedDict):
    name: str
    count: int
    speed: float | None
    dx: int | None
    ht: int | None
    hp: int | None
    initiative: int | None
    fp: int | None
    hp_dice: str | None
    resistances: list[str]
    immunities: list[str]
    vulnerabilities: list[str]
    condition_immunities: list[str]
    notes: list[str]
    shortcuts: list[Shortcut]
    traits: list[Trait]
    pools: list[Pool]
    multiattack: list[list[str]]
    edges: list[Literal["level_headed", "improved_level_headed", "quick", "hesitant"]]
    ac: int | None
    dodge: int | None
    parry: int | None
    block: int | None
    dr: int | None
    will: int | None
    per: int | None
    toughness: int | None
    wild_card: bool | None
    level: int | None
    cr: float | None
    xp: int | None
    attacks: int | None
    moves: str | None
    senses: str | None
    numbers: dict[str, int]
    id: str
    seat: str | None


class RosterFoe(TypedDict):
    name: str
    count: int
    hidden: bool


class RosterMatch(TypedDict):
    character: str
    seat: str


class RosterMatchOffer(TypedDict):
    type: Literal["give_matching"]
    matches: list[RosterMatch]


class RosterSheetChangedEvent(TypedDict):
    type: Literal["sheet"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str | None
    name: str
    change: Literal["given", "shortcuts", "edited"]
    successor: bool


class RuleChange(TypedDict):
    section: Literal["table", "checks", "initiative", "switches"]
    name: str
    value: Any
    waits: bool
    system: str | None


class RulesChangedEvent(TypedDict):
    type: Literal["rules_changed"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    changes: list[RuleChange]
    redealt: bool


class Seat(TypedDict):
    id: str
    name: str
    suit: Literal["S", "C", "D", "H"] | None
    device: bool
    away: bool


class SessionEndedEvent(TypedDict):
    type: Literal["session_ended"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    session: SessionNumber


class SessionNumber(TypedDict):
    number: int


class Shortcut(TypedDict):
    name: str
    kind: Literal["check", "save", "attack", "effect", "healing", "extra"]
    modifier: int
    damage: str | None
    damage_type: str | None
    more_damage: list[DamagePart]
    bonus_dice: str | None
    save: str | None
    dc: int | None
    half: bool
    level: int | None
    based_on: str | None
    ranged: bool
    accuracy: int | None
    properties: list[Literal["magical", "silvered", "adamantine"]]
    critical_on: int
    save_damage: list[DamagePart]
    gives: list[Grant]
    temporary: bool
    reach: Literal["self", "area"] | int | None
    times: int
    takes: Literal["action", "bonus action", "reaction", "legendary action"]
    pool: str | None
    cost: int
    spell: int | None
    per_slot: str | None
    upcast: Literal["dice", "dice by twos", "dice up to three", "attack", "target"]
    concentration: bool
    repeats: str | None


class SuitChecksArrangedEvent(TypedDict):
    type: Literal["arranged"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    target: str
    discarded: list[str]


class SuitChecksBonus(TypedDict):
    amount: int
    source: Literal["proficiency", "same_suit"] | str


class SuitChecksCardMovedEvent(TypedDict):
    type: Literal["card_moved"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    card: str
    to: Literal["draw", "discard", "held"]


class SuitChecksCatch(TypedDict):
    player: str
    skill: Literal["strength", "dexterity", "intelligence", "charisma", "other"]


class SuitChecksCatchNotedEvent(TypedDict):
    type: Literal["catch_noted"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    player: str
    skill: Literal["strength", "dexterity", "intelligence", "charisma", "other"]
    catch: str


class SuitChecksCheckCalledEvent(TypedDict):
    type: Literal["check_called"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    player: str
    skill: Literal["strength", "dexterity", "intelligence", "charisma", "other"]
    difficulty: int
    then: list[str]


class SuitChecksCheckCancelledEvent(TypedDict):
    type: Literal["check_cancelled"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]


class SuitChecksCheckView(TypedDict):
    player: str
    skill: Literal["strength", "dexterity", "intelligence", "charisma", "other"]
    difficulty: int
    phase: Literal["before", "after"]
    ties: int
    spent: list[str]
    own_spent: list[str]
    so_far: SuitChecksResult | None
    stakes: str
    then: list[str]
    helpers: dict[str, list[str]]


class SuitChecksGroupCheckedEvent(TypedDict):
    type: Literal["group_checked"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    passed: int
    failed: int


class SuitChecksPausedEvent(TypedDict):
    type: Literal["check_paused"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    so_far: SuitChecksResult


class SuitChecksPileView(TypedDict):
    suit: Literal["S", "C", "D", "H"] | None
    draw_count: int
    discard: list[str]
    held: list[str]


class SuitChecksReordering(TypedDict):
    seat: str
    card: str
    target: str


class SuitChecksResult(TypedDict):
    player: str
    skill: Literal["strength", "dexterity", "intelligence", "charisma", "other"]
    ties: int
    player_cards: list[str]
    gm_cards: list[str]
    player_card: str
    gm_card: str
    bonuses: list[SuitChecksBonus]
    total: int
    difficulty: int
    gm_total: int
    straight: bool
    outcome: Literal["success", "success_with_catch", "tie", "failure"]
    run: list[SuitChecksTop]
    stakes: str


class SuitChecksResultEvent(TypedDict):
    type: Literal["check"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    player: str
    skill: Literal["strength", "dexterity", "intelligence", "charisma", "other"]
    ties: int
    player_cards: list[str]
    gm_cards: list[str]
    player_card: str
    gm_card: str
    bonuses: list[SuitChecksBonus]
    total: int
    difficulty: int
    gm_total: int
    straight: bool
    outcome: Literal["success", "success_with_catch", "tie", "failure"]
    run: list[SuitChecksTop]
    stakes: str


class SuitChecksSettings(TypedDict):
    system: Literal["suit-checks"]
    gm_deck: Literal[36, 52]
    suit_names: Literal["french", "swiss"]
    straight: Literal["numbers", "any", "off"]


class SuitChecksSpendOffer(TypedDict):
    type: Literal["spend"]
    cards: list[str]
    targets: dict[str, list[str]]


class SuitChecksSpentEvent(TypedDict):
    type: Literal["spent"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    seat: str
    card: str
    target: str


class SuitChecksStakesNotedEvent(TypedDict):
    type: Literal["stakes_noted"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    player: str
    stakes: str


class SuitChecksTop(TypedDict):
    seat: str
    card: str


class SuitChecksUnseenShuffledEvent(TypedDict):
    type: Literal["unseen_shuffled"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]


class SuitChecksView(TypedDict):
    system: Literal["suit-checks"]
    settings: SuitChecksSettings
    piles: dict[str, SuitChecksPileView]
    check: SuitChecksCheckView | None
    reordering: SuitChecksReordering | None
    peek: list[str] | None
    straight: list[SuitChecksTop]
    catches: list[SuitChecksCatch]


class TableView(TypedDict):
    version: int
    name: str
    summary: str
    seeded: bool
    live_odds: bool
    game: str
    uses: list[Literal["fight", "dice"]]
    campaign: CampaignView
    seat: str
    seats: list[Seat]
    free_suits: list[Literal["S", "C", "D", "H"]]
    offers: list[Offer]
    prompts: list[Prompt]
    checks: CardsOnTheTableView | SuitChecksView | None
    initiative: InitiativeView
    creatures: CreaturesView
    rolls: RollsView
    character: Character | None
    by_hand: list[str]
    cleared_at: int
    offers_as: NotRequired[dict[str, list[Offer]]]
    roster: NotRequired[list[RosterEntry]]
    undoes: NotRequired[int | None]
    notes: NotRequired[list[int]]
    encounters: NotRequired[list[str]]
    prepared: NotRequired[dict[str, list[RosterFoe]]]


class ToolUsedEvent(TypedDict):
    type: Literal["tool"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    tool: Literal["fight", "dice"]
    on: bool


class Trait(TypedDict):
    name: str
    effect: str | None
    level: int | None
    stopped_by: list[str]
    text: str
    guards: bool


class Turn(TypedDict):
    seat: str
    creature: str
    name: str
    helpless: bool
    choices: list[Choice]
    plain: list[Choice]
    usual: int | None
    marks: list[TurnsMark]
    victim: str | None
    made: list[str]
    attacks_left: int
    fellows: list[TurnsFellow]
    pools: list[TurnsPoolLeft]
    traits: list[TurnsTraitShown]
    reminders: list[str]
    moves: str | None
    senses: str | None


class TurnsFellow(TypedDict):
    id: str
    name: str
    acted: bool


class TurnsMark(TypedDict):
    id: str
    name: str
    friend: bool
    down: bool
    hurt: bool
    hidden: bool
    armour: CreaturesArmour
    of: str | None
    members: int
    in_sight: bool


class TurnsPoolLeft(TypedDict):
    name: str
    most: int
    back: Literal["short rest", "long rest", "turn", "recharge", "hit dice"]
    recharge_on: int
    slot: int | None
    left: int


class TurnsTraitShown(TypedDict):
    name: str
    effect: str | None
    level: int | None
    stopped_by: list[str]
    text: str
    guards: bool
    worked_out: bool


class UndoneEvent(TypedDict):
    type: Literal["undone"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    undone: int


class WentBackEvent(TypedDict):
    type: Literal["went_back"]
    version: int
    text: str
    headline: NotRequired[str]
    secret: NotRequired[bool]
    to: int
    lost: int


Event: TypeAlias = (
    OpenedEvent
    | JoinedEvent
    | LeftEvent
    | AwaySetEvent
    | RenamedEvent
    | UndoneEvent
    | WentBackEvent
    | LineLostEvent
    | LiveOddsSetEvent
    | ToolUsedEvent
    | RulesChangedEvent
    | SessionEndedEvent
    | NotedEvent
    | NoteEditedEvent
    | NoteDeletedEvent
    | InitiativeChangedEvent
    | InitiativeDrewEvent
    | InitiativeTurnEvent
    | InitiativeRoundBeganEvent
    | InitiativeCalledEvent
    | InitiativeDrawCalledEvent
    | InitiativeCombatEndedEvent
    | CombatDamagedEvent
    | CombatHealedEvent
    | CombatWoundsCancelledEvent
    | CombatHitPointsChangedEvent
    | CombatLooksEvent
    | CombatConditionsSetEvent
    | CombatConditionChangedEvent
    | CombatRestedEvent
    | CombatStabilisedEvent
    | CombatEffectDefinedEvent
    | CombatPoolChangedEvent
    | CombatEffectUsedEvent
    | CombatDamageRolledEvent
    | CombatDamageDismissedEvent
    | CombatHealingRolledEvent
    | CombatRollSettledEvent
    | RollsDiceRolledEvent
    | RollsDiceCalledEvent
    | RollsGroupJudgedEvent
    | RollsCallCancelledEvent
    | RollsCallEndedEvent
    | RollsReactedEvent
    | RollsContestDecidedEvent
    | RollsUndefendedEvent
    | RollsDeathSaveCountedEvent
    | RosterCharactersAddedEvent
    | RosterChangedEvent
    | RosterSheetChangedEvent
    | CardsOnTheTableRollEvent
    | CardsOnTheTableDrewBlindEvent
    | CardsOnTheTableRollCalledEvent
    | CardsOnTheTableTargetHiddenEvent
    | CardsOnTheTableDeathSavesTalliedEvent
    | CardsOnTheTableLevelGainedEvent
    | CardsOnTheTableLevelTakenBackEvent
    | CardsOnTheTableTreasureGivenEvent
    | CardsOnTheTableCardStruckEvent
    | CardsOnTheTableKingStruckEvent
    | CardsOnTheTableFindStruckEvent
    | CardsOnTheTableTreasureListedEvent
    | CardsOnTheTableComplicationAddedEvent
    | CardsOnTheTableSceneStartedEvent
    | CardsOnTheTableSessionEndedEvent
    | CardsOnTheTableCardMovedEvent
    | CardsOnTheTableUnseenShuffledEvent
    | CardsOnTheTableRewardsCorrectedEvent
    | SuitChecksResultEvent
    | SuitChecksPausedEvent
    | SuitChecksCheckCalledEvent
    | SuitChecksCheckCancelledEvent
    | SuitChecksGroupCheckedEvent
    | SuitChecksStakesNotedEvent
    | SuitChecksCatchNotedEvent
    | SuitChecksSpentEvent
    | SuitChecksArrangedEvent
    | SuitChecksCardMovedEvent
    | SuitChecksUnseenShuffledEvent
)


Offer: TypeAlias = (
    PlainOffer
    | InitiativeCombatantOffer
    | InitiativeNameOffer
    | CombatTargetOffer
    | CombatBlowOffer
    | CombatOwedOffer
    | RollsFateOffer
    | RosterMatchOffer
    | RosterClaimOffer
    | CardsOnTheTablePickOffer
    | CardOffer
    | SuitChecksSpendOffer
)
