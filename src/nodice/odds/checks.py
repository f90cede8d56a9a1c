from nodice.odds.suit_checks.exact import check_odds as check_odds
