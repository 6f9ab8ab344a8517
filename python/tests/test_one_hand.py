"""The native ways in for one hand, against the general functions and against another evaluator."""

import enum
import inspect
import itertools
import pickle
import subprocess
import sys

import croupier
import numpy as np
import pytest
from croupier import _hands
from phevaluator import evaluate_cards

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
RULES = ["standard", "ace-high", "short-deck", "ace-to-five", "deuce-to-seven"]
NATIVE = ["score", "category", "hand_class", "describe"]
ROYAL = [51, 47, 43, 39, 35]


def forms(row):
    ids, names = row.tolist(), [NAMES[card] for card in row]
    return [ids, tuple(ids), row, row[::-1][::-1], list(row), names, tuple(names), [n.upper() for n in names]]


def outcome(function, *arguments, **keywords):
    try:
        result = function(*arguments, **keywords)
    except (TypeError, ValueError, OverflowError) as error:
        return type(error), str(error)
    return type(result), np.asarray(result).tolist()


@pytest.fixture
def only_native(monkeypatch):
    """Fails a call that is passed on, since the general function would give the same answer."""
    for name in NATIVE:
        monkeypatch.delattr(_hands, name)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_classes_are_phevaluators(only_native, size):
    for row in croupier.deal(3000, cards=size, seed=size):
        expected = evaluate_cards(*row.tolist())
        assert {croupier.hand_class(croupier.score(form)) for form in forms(row)} == {expected}


@pytest.mark.parametrize("rules", RULES)
def test_one_at_a_time_equals_all_at_once(rules, request):
    ids = croupier.deal(300, cards=9, seed=1, rules=rules)
    sevens, omaha = croupier.score(ids[:, :7], rules), croupier.score(ids, rules, hole=4)
    expected = [
        croupier.category(sevens),
        croupier.category(sevens, codes=True),
        croupier.hand_class(sevens, rules),
        croupier.describe(sevens),
    ]
    request.getfixturevalue("only_native")
    for row, seven, four, *words in zip(ids, sevens, omaha, *expected, strict=True):
        names = [NAMES[card] for card in row]
        for hand in [*forms(row[:7]), " ".join(names[:7])]:
            assert croupier.score(hand, rules) == seven
            assert croupier.score(hand, rules=rules, game="holdem", on_error="mark", threads=1) == seven
        for hand in forms(row):
            assert croupier.score(hand, rules, hole=4) == croupier.score(hand[:4], hand[4:], rules) == four
            assert croupier.score(hand, rules, game="omaha") == four
        for given in [seven, int(seven), names[:7], "".join(names[:7])]:
            assert words == [
                croupier.category(given, rules),
                croupier.category(given, rules, codes=True),
                croupier.hand_class(given, rules),
                croupier.describe(given, rules),
            ]


def test_odd_calls_end_as_the_general_functions_do():
    card = enum.IntEnum("Card", {"ACE": 51}).ACE
    last_cards = [
        51,
        0,
        52,
        255,
        256,
        -1,
        2**70,
        True,
        np.True_,
        3.0,
        None,
        card,
        "2c",
        "As",
        "1x",
        "",
        "2c3c",
        b"2c",
    ]
    hands = [[*ROYAL[:4], last] for last in last_cards]
    hands += [[*(NAMES[card] for card in ROYAL[:4]), last] for last in last_cards]
    hands += [
        [],
        ROYAL[:4],
        list(range(8)),
        list(range(40)),
        bytes(ROYAL),
        range(5),
        np.array(ROYAL),
        7,
        None,
    ]
    hands += [
        np.ma.array(ROYAL, np.uint8, mask=[1, 0, 0, 0, 0]),
        np.arange(5) < 2,
        "AsKsQsJsTs",
        "As Ks",
        "AsKsQsJs 2c3c4c",
    ]
    hands += [671092736, 671092737, 0, -1, True, 671092736.0, np.uint32(671092736), np.timedelta64(671092736)]
    options = [{}, {"rules": "short-deck"}, {"rules": "wild"}, {"on_error": "mark"}, {"on_error": "skip"}]
    more = [
        {"threads": 0},
        {"hole": 2},
        {"game": "razz"},
        {"game": "draw"},
        {"cards": 5},
        {"boards": [0, 1, 2]},
    ]
    more += [
        {"game": "stud", "cards": 5},
        {"game": "draw", "hole": 5},
        {"boards": ""},
        {"boards": "ace-high"},
    ]
    for name in NATIVE:
        for hand, keywords in itertools.product(hands, options + (more if name == "score" else [])):
            native, general = (
                outcome(getattr(module, name), hand, **keywords) for module in (croupier, _hands)
            )
            assert native == general, (name, hand, keywords)


@pytest.mark.parametrize(
    ("last", "kind", "message"),
    [
        (51, ValueError, "^As appears twice"),
        ("As", ValueError, "^As appears twice"),
        (52, ValueError, "^52 is not a card id"),
        (256, ValueError, "^256 is not a card id"),
        (-1, ValueError, "^-1 is not a card id"),
        (True, TypeError, "is an integer"),
        (3.0, TypeError, "is an integer"),
        (None, ValueError, "is missing"),
        ("1x", ValueError, 'one card, found "1x"'),
    ],
)
def test_a_bad_card_is_refused(last, kind, message):
    hand = [*([NAMES[card] for card in ROYAL] if isinstance(last, str) else ROYAL), last]
    for form in (hand, tuple(hand)):
        with pytest.raises(kind, match=message):
            croupier.score(form)


def test_a_list_of_cards_is_one_hand_everywhere():
    royal, pair = ["As", "Ks", "Qs", "Js", "10♠"], ["2c", "2d", "3h", "4h", "7c"]
    assert croupier.judge(royal, pair) == 1
    assert croupier.describe(np.array([royal, pair])).tolist() == ["Royal flush", "Pair of twos"]
    assert croupier.describe(croupier.low_score([*pair, "5c", "Ad"], "stud-hi-lo")) == "Five-four low"
    with pytest.raises(ValueError, match=r"^row 0: .*each string is a whole hand"):
        croupier.score(["2c", "As Ks Qs Js Ts"])


@pytest.mark.parametrize("name", NATIVE)
def test_help_shows_the_general_function(name):
    native, general = getattr(croupier, name), getattr(_hands, name)
    parameters = inspect.signature(general).parameters.values()
    plain = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert (inspect.signature(native), inspect.getdoc(native)) == (plain, inspect.getdoc(general))
    assert pickle.loads(pickle.dumps(native)) is native


def test_one_hand_imports_nothing_else():
    script = """
import sys
before = set(sys.modules)
import croupier
for hand in ["As Ks Qs Js Ts", [51, 47, 43, 39, 35], ("As", "Ks", "Qs", "Js", "Ts")]:
    score = croupier.score(hand)
    croupier.describe(score), croupier.category(score), croupier.hand_class(score)
print(*sorted(set(sys.modules) - before))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "croupier croupier._native\n"


def test_every_name_is_there_when_it_is_asked_for():
    assert set(croupier.__all__) <= set(dir(croupier))
    assert all(hasattr(croupier, name) for name in croupier.__all__)
    assert not hasattr(croupier, "scores")
