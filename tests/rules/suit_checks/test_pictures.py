import pytest

from tests.rules.suit_checks.layout import call, check, flip, laid, shown
from tests.table.game import ADA, BO, CY, DI, GM, cards, only, picked

OWNERS = {"S": ADA, "C": BO, "D": CY, "H": DI}
ANY_TIME = {"no check", "before own", "before other"}
TIMING = {
    **{f"J{suit}": {"before own"} for suit in "SCH"},
    **{f"Q{suit}": {"before other"} for suit in "SCH"},
    **{f"K{suit}": {"after own", "after other"} for suit in "SCH"},
    **{f"{rank}D": ANY_TIME for rank in "JQK"},
}


@pytest.mark.parametrize("card", TIMING)
@pytest.mark.parametrize("moment", [*sorted(ANY_TIME), "after own", "after other"])
def test_each_picture_is_spent_only_at_its_time(card, moment):
    game = laid("AH", *(f"6{suit}||J{suit} Q{suit} K{suit}" for suit in "SCDH"))
    owner = OWNERS[card[1]]
    other = BO if owner == ADA else ADA
    if moment != "no check":
        call(game, owner if "own" in moment else other)
    if "after" in moment:
        game.act(GM, "flip")

    offered = card in game.offers(owner).get("spend", {"cards": []})["cards"]
    assert offered == (moment in TIMING[card])
    spend = {"card": card, "target": other if card == "QD" else owner}
    if offered:
        assert only("spent", game.act(owner, "spend", **spend))["card"] == card
    else:
        codes = ("no_check", "wrong_time", "wrong_check", "check_paused")
        assert game.refused(owner, "spend", **spend) in codes


@pytest.mark.parametrize(
    ("card", "player", "player_cards", "gm_cards", "total", "gm_card"),
    [
        ("JS", ADA, "7S", "10D", 8, "10D"),
        ("QS", BO, "7C", "10D", 8, "10D"),
        ("KS", BO, "7C", "10D", 9, "10D"),
        ("JC", BO, "7C 9C", "10D", 9, "10D"),
        ("QC", ADA, "7S 9S", "10D", 9, "10D"),
        ("KC", ADA, "7S 9S", "10D", 9, "10D"),
        ("JH", DI, "7H", "10D 8D", 7, "8D"),
        ("QH", ADA, "7S", "10D 8D 6D", 7, "6D"),
        ("KH", ADA, "7S", "10D 8D", 7, "8D"),
    ],
)
def test_what_each_picture_does_to_a_flip(card, player, player_cards, gm_cards, total, gm_card):
    piles = (f"7{suit} 9{suit}||{card if card[1] == suit else ''}" for suit in "SCDH")
    game, owner = laid("10D 8D 6D", *piles), OWNERS[card[1]]
    call(game, player)
    moves = [(owner, "spend", {"card": card}), (player, "flip", {})]
    for seat, action, fields in reversed(moves) if card[0] == "K" else moves:
        events = game.act(seat, action, **fields)
    assert picked(only("check", events), "player_cards", "gm_cards", "total", "gm_card") == (
        cards(player_cards),
        cards(gm_cards),
        total,
        gm_card,
    )
    assert shown(game, owner, "held") == ""
    assert card in shown(game, owner)


def test_a_jack_can_help_the_repeat_of_the_tie_that_it_caused_and_that_flip_only():
    game = laid("JD 9H 9D", "JS 8S 9S")
    assert check(game, ADA, "dexterity")["outcome"] == "tie"
    game.act(ADA, "spend", card="JS")
    assert picked(flip(game), "total", "outcome") == (9, "tie")
    assert flip(game)["total"] == 9
    assert game.refused(ADA, "spend", card="JS") == "card_not_held"


def test_a_king_cannot_rescue_the_flip_in_which_it_is_turned():
    game = laid("AH", "KS")
    assert check(game, ADA)["outcome"] == "failure"
    assert shown(game, ADA, "held") == "KS"


@pytest.mark.parametrize(
    ("turned", "counts", "total"),
    [("10H 10S", "10S", 11), ("9H 10S", "9H", 10), ("9H 9D", "9H", 10)],
)
def test_with_disadvantage_a_card_of_the_players_suit_is_one_lower(turned, counts, total):
    game = laid(f"{turned} AD", "10S", di="||QH")
    call(game, ADA, "charisma")
    game.act(DI, "spend", card="QH")
    assert picked(flip(game), "gm_card", "total", "outcome") == (counts, total, "success")


def test_a_card_that_did_not_count_goes_underneath():
    game = laid("AD|7D", "6S QS JS|7S", "||QC")
    call(game, ADA)
    game.act(BO, "spend", card="QC")
    assert picked(flip(game), "player_cards", "player_card") == (["6S", "QS"], "QS")
    assert (shown(game, ADA), shown(game, ADA, "held"), shown(game, GM)) == ("6S 7S", "QS", "7D AD")


def test_abilities_add_up_and_a_picture_that_did_not_count_is_not_held():
    game = laid("AD", "||QS", "QC AC 6C|7C|JC KC", di="||QH")
    call(game, BO)
    for seat, card in ((ADA, "QS"), (BO, "JC"), (DI, "QH")):
        game.act(seat, "spend", card=card)
    result = flip(game)
    assert (result["total"], len(result["gm_cards"])) == (15, 3)
    assert (shown(game, BO), shown(game, BO, "held")) == ("QC JC 7C AC", "KC")


def test_the_cards_of_a_flip_stay_out_of_a_reshuffle():
    game = laid("AD", "6S.", "||QC")
    call(game, ADA)
    game.act(BO, "spend", card="QC")
    assert len(set(flip(game)["player_cards"])) == 2
    assert game.checks()["piles"][ADA]["draw_count"] == 7


def test_a_jack_that_was_just_spent_stays_out_of_a_reshuffle():
    game = laid("AD", ".||JS")
    call(game, ADA)
    game.act(ADA, "spend", card="JS")
    game.act(GM, "flip")
    assert shown(game, ADA).startswith("JS")
    assert game.checks()["piles"][ADA]["draw_count"] == 7


def test_a_spent_jack_stays_out_of_the_shuffle_for_a_diamond():
    game = laid("AD", ".||JS", cy="||QD")
    call(game, ADA)
    game.act(ADA, "spend", card="JS")
    game.act(CY, "spend", card="QD", target=ADA)
    assert shown(game, ADA) == "JS"


def test_a_spent_king_cannot_be_turned_by_the_next_one():
    game = laid("AD", "6S.||KS", "||KC")
    call(game, ADA, difficulty=5)
    game.act(GM, "flip")
    game.act(ADA, "spend", card="KS")
    game.act(BO, "spend", card="KC")
    assert shown(game, ADA).split().count("KS") == 1
    assert game.checks()["piles"][ADA]["draw_count"] == 6


def paused():
    game = laid("10D 7D", "6S||KS", di="||KH")
    call(game, ADA)
    assert only("check_paused", game.act(ADA, "flip"))["so_far"]["outcome"] == "failure"
    return game


def test_each_king_gives_a_fresh_verdict():
    game = paused()
    assert (shown(game, ADA), shown(game, GM)) == ("6S", "10D")
    game.act(ADA, "spend", card="KS")
    assert game.checks()["check"]["phase"] == "after"
    assert only("check", game.act(DI, "spend", card="KH"))["outcome"] == "success"


def test_the_checking_player_or_the_gm_ends_the_pause():
    game = paused()
    assert game.refused(DI, "resolve") == "not_your_check"
    assert game.refused(GM, "flip") == "check_paused"
    assert only("check", game.act(ADA, "resolve"))["outcome"] == "failure"
    assert shown(game, ADA, "held") == "KS"


def test_the_pause_ends_when_the_last_king_leaves_the_table():
    game = paused()
    game.act(ADA, "spend", card="KS")
    assert only("check", game.act(DI, "leave"))["outcome"] == "failure"


def test_there_is_no_pause_after_a_success_or_for_the_king_of_diamonds():
    assert check(laid("6D", "9S||KS"), ADA)["outcome"] == "success"
    assert check(laid("AD", "9S", cy="||KD"), ADA)["outcome"] == "failure"


def diamonds(ada="6S 7S 8S|9S"):
    return laid(ada=ada, cy="6D 7D 8D||JD QD KD")


@pytest.mark.parametrize(
    ("card", "targets"), [("JD", [CY]), ("QD", [ADA, BO, DI]), ("KD", [ADA, BO, CY, DI])]
)
def test_each_diamond_reaches_its_own_piles_and_never_the_gms(card, targets):
    game = diamonds()
    assert game.offers(CY)["spend"]["targets"][card] == targets
    for seat in {GM, ADA, CY} - set(targets):
        assert game.refused(CY, "spend", card=card, target=seat) in (
            "wrong_target",
            "no_such_player",
        )


def test_only_the_spender_sees_the_three_cards_and_puts_them_back():
    game = diamonds()
    game.act(CY, "spend", card="QD", target=ADA)
    assert [game.checks(seat)["peek"] for seat in (CY, ADA, GM)] == [cards("6S 7S 8S"), None, None]
    assert game.refused(ADA, "arrange") == "no_peek"
    assert game.refused(CY, "arrange", order=["8S", "6S"]) == "wrong_cards"
    assert game.refused(CY, "arrange", order=["8S", "6S"], discard=["7S"]) == "cannot_discard"
    assert shown(game, CY) == ""

    game.act(CY, "arrange", order=cards("8S 6S 7S"))
    assert "8S" not in str([game.log(GM), game.view(GM)])
    assert shown(game, CY) == "QD"
    assert check(game, ADA)["player_card"] == "8S"


@pytest.mark.parametrize(("kept", "dropped"), [("8S 6S 7S", ""), ("8S", "6S 7S"), ("", "6S 7S 8S")])
def test_the_king_discards_any_of_the_three_underneath(kept, dropped):
    game = diamonds()
    game.act(CY, "spend", card="KD", target=ADA)
    game.act(CY, "arrange", order=cards(kept), discard=cards(dropped))
    assert shown(game, ADA) == f"{dropped} 9S".strip()
    assert game.state.board.checks.piles[ADA].draw[: len(cards(kept))] == tuple(cards(kept))


def test_a_short_pile_gets_its_discards_shuffled_under_it_first():
    game = diamonds(ada="AS.")
    game.act(CY, "spend", card="QD", target=ADA)
    peek = game.checks(CY)["peek"]
    assert (peek[0], len(peek), shown(game, ADA)) == ("AS", 3, "")


def test_nothing_flips_during_a_peek_and_the_gm_can_end_it_without_seeing():
    game = diamonds()
    call(game, ADA)
    game.act(CY, "spend", card="QD", target=ADA)
    assert game.refused(ADA, "flip") == game.refused(CY, "spend", card="JD") == "peek_open"
    for guess in ("6S 7S 8S", "6S 7S AS"):
        assert game.refused(GM, "arrange", order=cards(guess), as_=CY) == "cards_unseen"
    game.act(GM, "arrange")
    assert flip(game)["player_card"] == "6S"


def test_a_gm_who_spends_for_a_player_sees_the_cards_too():
    game = diamonds()
    game.act(GM, "spend", card="JD", as_=CY)
    assert game.checks(GM)["peek"] == game.checks(CY)["peek"] == cards("6D 7D 8D")
    game.act(GM, "arrange", order=cards("7D 8D 6D"), as_=CY)
    assert check(game, CY)["player_card"] == "7D"
