import re
import tracemalloc

import croupier
import numpy as np
import pandas as pd
import pytest

ROYAL = ["As", "Ks", "Qs", "Js", "Ts"]
RULES = ["standard", "ace-high", "short-deck", "ace-to-five", "deuce-to-seven"]


def masks_of(ids):
    ids = ids.astype(np.uint64)
    return (np.uint64(1) << (ids % 4 * 16 + ids // 4)).sum(axis=-1, dtype=np.uint64)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("hole", "board"), [(5, 0), (7, 0), (2, 4), (4, 5)])
def test_results_equal_the_command_line(command, rules, hole, board):
    text = command(
        "deal", "-n", 300, "--seed", 3, "--seats", 1, "--cards", hole, "--board", board, "--rules", rules
    )
    records = pd.DataFrame(command("rank", "--rules", rules, "--format", "json", stdin=text))
    lines, ids = text.splitlines(), croupier.deal(300, cards=hole + board, seed=3, rules=rules)
    assert np.array_equal(croupier.parse(lines), ids)

    scores = croupier.score(ids, rules, hole=hole if hole == 4 else None)
    assert scores.dtype == np.uint32
    assert scores.tolist() == records["score"].tolist() == [croupier.score(line, rules) for line in lines]
    assert np.array_equal(croupier.score(pd.Series(lines), rules), scores)
    assert hole == 4 or np.array_equal(croupier.score(masks_of(ids), rules), scores)
    assert croupier.category(scores).tolist() == records["category"].tolist()
    assert croupier.hand_class(scores, rules).tolist() == records["class"].tolist()
    assert croupier.describe(scores).tolist() == records["description"].tolist()


def test_one_hand_gives_plain_values():
    score = croupier.score("As Ks Qs Js Ts")
    assert type(score) is int and type(croupier.score([51, 47, 43, 39, 35])) is int
    found = [convert(score) for convert in (croupier.category, croupier.hand_class, croupier.describe)]
    assert found == ["straight_flush", 1, "Royal flush"]
    assert [type(value) for value in found] == [str, int, str]


def test_every_layout_and_integer_type(tmp_path):
    ids = croupier.deal(600, cards=7, seed=1)
    expected, masks = croupier.score(ids), masks_of(ids)
    np.save(tmp_path / "ids.npy", ids)
    unaligned = np.frombuffer(b"\0" + masks.tobytes(), np.uint64, offset=1)
    forms = [ids.astype(kind) for kind in ("i1", "u2", ">i2", "i4", "i8", "u8", object)]
    forms += [
        np.asfortranarray(ids),
        ids[:, ::-1],
        np.repeat(ids, 2, axis=0)[::2],
        ids.tolist(),
        pd.DataFrame(ids),
    ]
    forms += [
        np.load(tmp_path / "ids.npy", mmap_mode="r"),
        masks.astype(">u8"),
        np.repeat(masks, 2)[::2],
        unaligned,
    ]
    for form in forms:
        assert np.array_equal(croupier.score(form), expected)
    assert np.array_equal(
        croupier.score(ids.reshape(20, 30, 7).transpose(1, 0, 2)), expected.reshape(20, 30).T
    )


def test_empty_arrays():
    for empty, shape in [
        ([], (0,)),
        (np.empty((0, 7), np.uint8), (0,)),
        (np.empty((3, 0, 5), int), (3, 0)),
        (np.empty(0, np.uint64), (0,)),
    ]:
        scores = croupier.score(empty)
        assert (scores.shape, scores.dtype) == (shape, np.uint32)
        assert (
            croupier.category(scores).shape
            == croupier.describe(scores).shape
            == croupier.judge(empty, empty).shape
            == shape
        )


def test_contiguous_arrays_are_not_copied():
    ids = croupier.deal(1e6, cards=7, seed=1)
    for hands in (ids, masks_of(ids)):
        tracemalloc.start()
        scores = croupier.score(hands)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert scores.nbytes <= peak < scores.nbytes + 100_000


@pytest.mark.parametrize("threads", [1, 3])
def test_a_bad_row_is_named(threads):
    ids = croupier.deal(400_000, seed=1).astype(np.int64)
    for value, cause in [
        (52, "52 is not a card id"),
        (300, "300 is not a card id"),
        (-1, "-1 is not a card id"),
        (ids[333_333, 0], "appears twice"),
    ]:
        bad = ids.copy()
        bad[333_333, 2] = bad[399_999, 1] = value
        with pytest.raises(ValueError, match=f"^row 333333: .*{cause}"):
            croupier.score(bad, threads=threads)
    with pytest.raises(ValueError, match=re.escape("row (333, 333): ")):
        croupier.score(bad.reshape(400, 1000, 5), threads=threads)


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: croupier.score("As Ks 1x Js Ts"), ValueError, '^"1x" is not a card$'),
        (lambda: croupier.score(""), ValueError, "5 to 7 cards, found 0"),
        (lambda: croupier.score(["As Ks Qs Js Ts", "As"]), ValueError, "^row 1: "),
        (lambda: croupier.score(["As Ks Qs Js Ts", None]), ValueError, "^row 1: "),
        (lambda: croupier.score([[0, 1, 2, 3]]), ValueError, "^row 0: a hand has 5 to 7 cards, found 4"),
        (lambda: croupier.score([[0, 1, 2, 3, 2**70]]), ValueError, "is not a card id"),
        (lambda: croupier.score(np.array([31, 15], np.uint64)), ValueError, "^row 1: "),
        (lambda: croupier.score([[0.0, 1, 2, 3, 4]]), TypeError, "holds float64"),
        (lambda: croupier.score(7), TypeError, "cards on the last axis"),
        (lambda: croupier.score("As Ks Qs Js Ts", "wild"), ValueError, "not a rule set"),
        (lambda: croupier.score([[0, 1, 2, 3, 4]], threads=0), ValueError, "threads must be"),
        (
            lambda: croupier.category([croupier.score("As Ks Qs Js Ts"), 0]),
            ValueError,
            "^row 1: 0 is not a score",
        ),
        (lambda: croupier.describe(2**40), ValueError, "is not a score"),
        (
            lambda: croupier.hand_class(croupier.score("7c5d4h3s2c"), "short-deck"),
            ValueError,
            "under short-deck",
        ),
        (lambda: croupier.parse(["As Ks", "As"]), ValueError, "^row 1: it has 1 cards"),
        (lambda: croupier.judge("2H 3D 5S 9C KD", "2H 3H 4S 8C AH"), ValueError, "2h is in both hands"),
        (lambda: croupier.judge([[0, 1, 2, 3, 4]] * 2, [[5, 6, 7, 8, 9]]), ValueError, "shape"),
        (lambda: croupier.judge("AhKs|7d2c3c", "2H 3H 4S 8C AD"), ValueError, "expected one hand"),
        (lambda: croupier.judge(["AhKs7d2c3c"], ["2h3h4s/8cAd"]), ValueError, "^row 0: a board has 3 to 5"),
        (lambda: croupier.category("AhKs|7d2c3c"), ValueError, "expected one hand"),
        (lambda: croupier.score(ROYAL[:4]), ValueError, "^a hand has 5 to 7 cards, found 4"),
        (lambda: croupier.judge(ROYAL, ROYAL), ValueError, "^As is in both hands"),
        (lambda: croupier.describe(pd.DataFrame([[*ROYAL, "As"]])), ValueError, "^row 0: As appears twice"),
        (lambda: croupier.score([[0, 2, 3, 4, True]]), TypeError, "is an integer"),
        (lambda: croupier.score([b"AsKsQsJsTs"]), TypeError, r"holds \|S10"),
        (lambda: croupier.parse(b"As Ks"), ValueError, "in a string, found bytes"),
        (lambda: croupier.score(np.arange(52) < 5), TypeError, "holds bool"),
        (lambda: croupier.score(pd.DataFrame([[True, 2, 3, 4, 5]])), TypeError, "is an integer"),
        (lambda: croupier.deal(1, cards=53, seed=1), ValueError, "cannot deal 53"),
        (lambda: croupier.deal(-1, seed=1), ValueError, "n must be a whole number"),
    ],
)
def test_errors_name_their_cause(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_judge_equals_the_command_line(command):
    text = command("deal", "-n", 2000, "--seed", 1, "--tricky")
    ids = croupier.parse(text.splitlines())
    for rules in ("standard", "ace-high"):
        verdicts = command("judge", "--rules", rules, stdin=text).splitlines()
        expected = [{"B": 1, "W": -1, "T": 0}[verdict[0]] for verdict in verdicts]
        assert croupier.judge(ids[:, :5], ids[:, 5:], rules).tolist() == expected
        assert croupier.judge(masks_of(ids[:, :5]), ids[:, 5:], rules).tolist() == expected
    assert not croupier.judge(ids[:, :5], ids[:, :5], multi_deck=True).any()


def test_a_slash_means_the_same_to_every_function():
    # Black sees five hearts, but in Omaha has no flush.
    black, white = "AhQhJh2s/Kh9h7c", "2c2d3c4c/Kh9h7c"
    assert croupier.judge(black, white) == croupier.judge(black, white, multi_deck=True) == -1
    assert (croupier.category(black), croupier.describe([black])[0]) == (
        "high_card",
        croupier.describe(black),
    )
    assert croupier.hand_class(black) > croupier.hand_class(white)
    assert croupier.parse(black).tolist() == [50, 42, 38, 3, 46, 30, 20]
    pair = croupier.parse("3d 3s 5c 6d 8s")
    assert croupier.judge(black, pair) == -1
    assert croupier.judge(masks_of(pair[None]), [black]).tolist() == [1]


@pytest.mark.parametrize("rules", RULES)
def test_judge_agrees_with_score_on_strings_of_every_form(command, rules):
    sides = [[], []]
    for hole, board in [(5, 0), (7, 0), (2, 3), (2, 5), (4, 3), (4, 5), (6, 4)]:
        table = ["--seats", 2, "--cards", hole, "--board", board, "--rules", rules]
        for line in command("deal", "-n", 40, "--seed", 1, *table).splitlines():
            cards = re.findall(r"\w\w", line)
            shared = ["/", *cards[2 * hole :]] if board else []
            for seat, side in enumerate(sides):
                side.append(" ".join(cards[seat * hole : (seat + 1) * hole] + shared))
    expected = np.sign(
        [croupier.score(b, rules) - croupier.score(w, rules) for b, w in zip(*sides, strict=True)]
    )
    assert np.array_equal(croupier.judge(*sides, rules), expected)
    assert np.array_equal(croupier.judge(*map(pd.Series, sides), rules), expected)


def test_only_the_same_board_is_shared():
    assert croupier.judge("AhKs / Jc9s2h / 5d", "7d2c / 5d 2h 9s Jc") == -1
    for white, card in [
        ("Ah2c/Jc9s2h", "Ah"),
        ("7d2c/Jc4s3h", "Jc"),
        ("7d2c/Jc9s2h5d", "(Jc|9s|2h)"),
        ("7d2c Jc9s2h", "(Jc|9s|2h)"),
        (croupier.parse("7d2c/Jc9s2h"), "(Jc|9s|2h)"),
    ]:
        with pytest.raises(ValueError, match=f"^{card} is in both hands"):
            croupier.judge("AhKs/Jc9s2h", white)
        assert croupier.judge("AhKs/Jc9s2h", white, multi_deck=True) in (1, -1)
