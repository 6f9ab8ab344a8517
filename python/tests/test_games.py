"""Every game against pokerkit, and through each way in."""

import croupier
import numpy as np
import pytest
from pokerkit import (
    EightOrBetterLowHand,
    OmahaEightOrBetterLowHand,
    OmahaHoldemHand,
    RegularLowHand,
    ShortDeckHoldemHand,
    StandardHighHand,
    StandardLowHand,
)

GAMES = [
    ({"game": "holdem"}, [StandardHighHand]),
    ({"game": "holdem", "rules": "short-deck"}, [ShortDeckHoldemHand]),
    ({"game": "omaha", "cards": 5}, [OmahaHoldemHand]),
    ({"game": "stud"}, [StandardHighHand]),
    ({"game": "draw"}, [StandardHighHand]),
    ({"game": "razz"}, [RegularLowHand]),
    ({"game": "razz", "cards": 6}, [RegularLowHand]),
    ({"game": "omaha-hi-lo"}, [OmahaHoldemHand, OmahaEightOrBetterLowHand]),
    ({"game": "stud-hi-lo"}, [StandardHighHand, EightOrBetterLowHand]),
    ({"game": "draw", "rules": "deuce-to-seven"}, [StandardLowHand]),
]


def shares_by_pokerkit(line, halves):
    holes, _, board = line.partition("/")
    pots = []
    for half in halves:
        hands = [half.from_game_or_none(hole, board) for hole in holes.split("|")]
        if best := max(filter(None, hands), default=None):
            won = np.array([hand == best for hand in hands])
            pots.append(won / won.sum())
    return np.mean(pots, axis=0)


@pytest.mark.parametrize(("played", "halves"), GAMES)
def test_pots_are_shared_as_pokerkit_shares_them(played, halves):
    lines = croupier.deal(200, seed=1, seats=3, tricky=True, spelling="Th", **played)
    ids = croupier.deal(200, seed=1, seats=3, tricky=True, **played)
    assert np.array_equal(croupier.parse(lines), ids)
    records, arrays = croupier.showdown(lines, **played), croupier.showdown(ids, **played)
    assert arrays["shares"].tolist() == [record["shares"] for record in records]
    for line, record in zip(lines, records, strict=True):
        # In deuce-to-seven, pokerkit takes A-2-3-4-5 for a straight.
        has_wheel = any(set(hole[::2]) == set("A2345") for hole in line.split("|"))
        if not (has_wheel and halves == [StandardLowHand]):
            assert record["shares"] == pytest.approx(shares_by_pokerkit(line, halves)), line
    if len(halves) == 2:
        assert arrays["low_scores"].tolist() == [
            [low or 0 for low in record["low_scores"]] for record in records
        ]


@pytest.mark.parametrize("game", ["omaha-hi-lo", "stud-hi-lo"])
def test_scores_of_both_halves_equal_the_commands(command, game):
    text = command("deal", "-n", 300, "--seed", 1, "--seats", 1, "--game", game)
    records = command("rank", "--game", game, "--format", "json", stdin=text)
    for hands in text.splitlines(), croupier.deal(300, seed=1, seats=1, game=game):
        assert croupier.score(hands, game=game).tolist() == [record["score"] for record in records]
        assert croupier.low_score(hands, game).tolist() == [record["low_score"] or 0 for record in records]


def test_equity_and_files_take_a_game(command, tmp_path):
    seats, path = ["As2d3c4h9s", "KsKd5c6h7h"], tmp_path / "deals.txt"
    assert [croupier.equity(seats, game="stud-hi-lo")] == command(
        "equity", *seats, "--game", "stud-hi-lo", "--format", "json"
    )
    path.write_text("\n".join(croupier.deal(50, seed=1, game="razz", spelling="ids")))
    summary = command("showdown", path, "--game", "razz", "--from", "ids", "--summary", "--format", "json")
    assert [croupier.showdown_file(path, game="razz", notation="ids")] == summary
    with pytest.raises(ValueError, match='notation="ids"'):
        croupier.showdown_file(path, game="razz")


def test_what_does_not_fit_is_refused():
    for call, words in [
        (lambda: croupier.score("AsKsQsJsTs9s8s", "standard", game="razz"), "ace-to-five"),
        (lambda: croupier.low_score("As2s3s4s5s6s7s", "razz"), "no low half"),
        (lambda: croupier.showdown(croupier.deal(2, 10, seed=1), game="holdem"), "2 cards for each seat"),
        (lambda: croupier.deal(1, game="stud", seats=8), "7 seats at most"),
        (lambda: croupier.equity("AsAh", "random", cards=4), "needs game="),
        (lambda: croupier.deal(1, game="bridge"), "is not a game"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
