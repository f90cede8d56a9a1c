"""A half-made roll belongs to one moment, and shows nothing that is not so."""

from itertools import product

from playwright.sync_api import expect

from nodice.rules.checks.cards_on_the_table import values
from nodice.rules.checks.cards_on_the_table.settings import DECKS, Settings
from tests.browser.cards_on_the_table.playing import chip, expect_marks, held, play
from tests.browser.games import checks, last, lay, order, party
from tests.support.bad_link import BadLink
from tests.support.browser import LAPTOP, button, card, caught_up, dialog, play_button, stage


def test_a_call_inherits_nothing_and_ticks_nothing_against_a_hidden_target(server, devices):
    gm, cy, bo = party(server, "Cy", "Bo")
    cy.act("add_shortcut", name="Dexterity check", modifier=2)
    cy.act("add_shortcut", name="Dexterity save", kind="save", modifier=5)
    lay(gm, "7S", "2H", "AS")
    gm_page, page = devices.at(gm, LAPTOP), devices.at(cy)
    page.get_by_label("Kind of roll").select_option("attack")
    page.get_by_label("Modifier", exact=True).fill("+7")
    page.get_by_label("Target").fill("13")
    card(page, "7S").tap()
    expect(play_button(page)).to_contain_text("Attack · 17 + 7 = 24 against 13: hits")

    form = dialog(gm_page, "Call for a roll")
    form.get_by_label("For", exact=True).fill("Heimlichkeit")
    form.get_by_label("Target", exact=True).fill("731")
    form.get_by_label("Hide the target").check()
    button(form, "Call").click()
    expect(play_button(page)).to_contain_text("The GM asks for: Heimlichkeit")
    expect(play_button(page)).to_be_disabled()
    expect(page.get_by_label("Target")).to_be_disabled()
    expect_marks(page, {"7S": "= 19"})
    expect_marks(gm_page, {"7S": "= 19"})
    play(page, "7S")
    expect(stage(page)).to_contain_text("Failure")
    assert "731" not in page.locator("main").inner_text()

    gm.act("call_roll", kind="save", label="Dexterity", target=16)
    expect(stage(page)).to_contain_text("Dexterity save")
    expect(play_button(page)).to_contain_text("Dexterity save against 16")
    expect_marks(page, {"AS": "✓ 16", "2H": "✗ 7"})
    bo.act("play", cards=["2H"])
    play(page, "AS")
    expect(stage(gm_page)).to_contain_text("1 of 2 succeeds.")


def test_a_call_outlasts_another_roll_and_a_late_roll_does_not_answer_it(server, devices):
    gm, ada = party(server, "Ada")
    ada.act("add_shortcut", name="Rapier", kind="attack", modifier=4, bonus_dice="1d4")
    lay(gm, "2H", "3H")
    page = devices.at(ada)
    with BadLink(page, server).delayed():
        play(page, "2H")
        gm.act("call_roll", label="Stealth", target=13, hide_outcome=True)
    expect(page.locator("body > .notice")).not_to_be_empty()
    assert "2H" in checks(gm)["table"]

    chip(page, "Rapier").tap()
    expect(page.get_by_label("Modifier", exact=True)).to_have_value("+4+1d4")
    button(page, "Modifier up").tap()
    play(page, "2H")
    expect(play_button(page)).to_contain_text("Stealth")
    attack = last(gm, "roll")
    assert (attack["total"] - attack["bonus"], attack["bonus_dice"]) == (7, "1d4")
    play(page, "3H")
    expect(stage(page)).to_contain_text("Ada · Stealth")
    expect(stage(page)).not_to_contain_text("Failure")
    assert last(gm, "roll")["outcome"] == "failure"


def test_a_foes_roll_is_secret_while_it_is_hidden_and_ends_with_it(server, devices):
    gm, ada = party(server, "Ada")
    gm.act("add_combatant", name="Assassin", shortcuts=[{"name": "Stealth", "modifier": 9}])
    assassin = order(gm)[0]["id"]
    page = devices.at(gm, LAPTOP)
    hand = page.locator("#hand")
    hand.get_by_label("Whose roll").select_option(label="Assassin")
    chip(hand, "Stealth").click()
    with BadLink(page, server).delayed():
        held(page).first.click()
        gm.act("hide", combatant=assassin, hidden=True)
    expect(stage(page)).to_contain_text("Assassin · Stealth · secret")
    expect(hand.get_by_label("Secret roll")).to_be_disabled()

    chip(hand, "Stealth").click()
    hand.get_by_label("Kind").select_option(label="Contest with Ada")
    hand.get_by_label("The player rolls").fill("Perception")
    held(page).first.click()
    expect(stage(page)).to_contain_text("Contest: Perception")
    lay(gm, "2H")
    assert [event["target"] for event in ada.act("play", cards=["2H"])["events"]] == [None]

    chip(caught_up(page, gm), "Stealth").click()
    page.get_by_label("Cover").check()
    expect(hand.get_by_label("Modifier")).to_be_hidden()
    expect(hand.get_by_label("Target")).to_be_hidden()
    page.get_by_label("Cover").uncheck()
    gm.act("remove_combatant", combatant=assassin)
    expect(hand.get_by_label("Modifier")).to_have_value("")
    held(page).first.click()
    expect(stage(page)).to_contain_text("GM · Check")
    assert "Stealth" not in str(ada.log())


def verdict(natural, kind, modifier, bonuses, targets):
    """What the rules make of a card, over all that the dice and the target may turn out to be."""
    outcomes = {
        values.outcome(natural, natural + modifier + bonus, kind, values.target_for(kind, target))
        for bonus, target in product(bonuses, targets)
    }
    passed = {outcome and outcome in values.SUCCESSES for outcome in outcomes}
    if len(passed) > 1:
        return "unknown"
    return {True: "sure", False: "hopeless", None: None}[passed.pop()]


def test_the_preview_agrees_with_the_rules_in_every_case(server, devices):
    page = devices.at(party(server, "Ada")[1])
    modifiers = {
        "": (0, [0]),
        "−3": (-3, [0]),
        "+5+1d4": (5, range(1, 5)),
        "2d6 - 1d4 + 1": (1, range(-2, 12)),
    }
    goals = [(None, [None]), ({"hits": 15, "misses": 14}, [15])]
    goals += [({"hits": 17, "misses": 12}, range(13, 18)), ({"hits": None}, [-99, 99])]
    goals += [({"hits": 9, "misses": None}, [-99, 9]), ({"hits": None, "misses": 9}, [10, 99])]
    kinds = ("check", "save", "attack", "death_save", "initiative")
    cases = list(product(range(1, 21), kinds, modifiers, goals))
    previews = page.evaluate(
        """async (cases) => {
          const { forecast } = await import("/static/cards-on-the-table/forecast.js");
          return cases.map(([natural, kind, modifier, goal]) =>
            forecast(natural, { kind, modifier, goal }).verdict);
        }""",
        [(natural, kind, typed, goal) for natural, kind, typed, (goal, _targets) in cases],
    )
    assert previews == [
        verdict(natural, kind, *modifiers[typed], targets)
        for natural, kind, typed, (_goal, targets) in cases
    ]

    settings = Settings(deck=54, treasure=False)
    pairs = list(product(DECKS[54][::3], DECKS[54][1::3], ("advantage", "disadvantage")))
    counting = page.evaluate(
        """async ([pairs, ranks]) => {
          const { counting } = await import("/static/cards-on-the-table/forecast.js");
          const card = (name) => ({ name, dataset: { precedence: ranks[name] } });
          return pairs.map(([one, other, mode]) => counting([card(one), card(other)], mode).name);
        }""",
        [pairs, {each: values.precedence(each, settings) for each in DECKS[54]}],
    )
    assert counting == [values.counting((one, other), mode, settings) for one, other, mode in pairs]
