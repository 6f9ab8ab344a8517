"""With on_error="mark", a bad row gets a mark and every other row its usual result."""

import croupier
import numpy as np
import pandas as pd
import polars as pl
import pytest

MARK = {"on_error": "mark"}


def spoiled(rows, cards, share):
    """Good ids, the same with a repeated or impossible card in some rows, and which rows those are."""
    chance, ids = np.random.default_rng(1), croupier.deal(rows, cards=cards, seed=1)
    is_bad, bad = chance.random(rows) < share, ids.copy()
    bad[is_bad, -1] = np.where(chance.random(is_bad.sum()) < 0.5, ids[is_bad, 0], 52)
    return ids, bad, is_bad


@pytest.mark.parametrize("share", [0, 0.001, 0.3, 1])
@pytest.mark.parametrize(
    ("call", "cards", "mark"),
    [
        (lambda ids, **options: croupier.score(ids, **options), 7, 0),
        (lambda ids, **options: croupier.score(np.asfortranarray(ids), "ace-to-five", **options), 6, 0),
        (lambda ids, **options: croupier.score(pl.Series(ids), **options), 5, 0),
        (lambda ids, **options: croupier.score(ids, hole=4, **options), 9, 0),
        (lambda ids, **options: croupier.score(ids[:, :2], ids[:, 2:], **options), 7, 0),
        (lambda ids, **options: croupier.low_score(ids, "omaha-hi-lo", **options), 9, 0),
        (lambda ids, **options: croupier.judge(ids[:, :5], ids[:, 5:], **options), 10, -128),
        (lambda ids, **options: croupier.index(ids[:, :2], ids[:, 2:], **options), 6, 2**32 - 1),
        (lambda ids, **options: croupier.equities(ids[:, :2], ids[:, 2:], **options), 7, np.nan),
        (lambda ids, **options: croupier.showdown(ids, game="holdem", **options)["scores"], 11, 0),
        (lambda ids, **options: croupier.showdown(ids, game="holdem", **options)["shares"], 9, np.nan),
        (lambda ids, **options: croupier.showdown(ids, game="stud-hi-lo", **options)["low_scores"], 14, 0),
    ],
)
def test_only_bad_rows_are_marked(call, cards, mark, share):
    ids, bad, is_bad = spoiled(140_000 if share < 0.1 else 5000, cards, share)
    expected = call(ids)
    expected[is_bad] = mark
    assert np.array_equal(call(bad, **MARK), expected, equal_nan=True)
    if share:
        with pytest.raises(ValueError, match=f"^row {is_bad.argmax()}: "):
            call(bad)


def test_values_that_numpy_would_refuse_are_marked():
    good, royal = [51, 47, 43, 39, 35], croupier.score("As Ks Qs Js Ts")
    mask = sum(1 << (16 * (card % 4) + card // 4) for card in good)
    for hands in [
        *([good, [*good[:4], last]] for last in (256 + 35, -1, 2**70, None, True, 35.0)),
        np.array([good, [*good[:4], 256 + 35]]),
        np.ma.array([good, good], np.uint8, mask=[[0] * 5, [0, 0, 1, 0, 0]]),
        pd.DataFrame([good, [*good[:4], None]]),
        pd.DataFrame([good, [*good[:4], None]], dtype="Int8"),
        pl.DataFrame([good, [*good[:4], None]], orient="row"),
        ["As Ks Qs Js Ts", 7],
        ["As Ks Qs Js Ts", "\ud800"],
        np.array([mask, 15], np.uint64),
        pl.Series([mask, None], dtype=pl.UInt64),
        pd.Series([mask, None], dtype="UInt64"),
    ]:
        assert croupier.score(hands, **MARK).tolist() == [royal, 0]
    assert croupier.score("As Ks", **MARK) == croupier.score([0, 0, 1, 2, 3], **MARK) == 0


def test_what_is_wrong_with_the_whole_call_is_still_an_error():
    with pytest.raises(TypeError, match="holds float64"):
        croupier.score(np.ones((2, 5)), **MARK)
    with pytest.raises(ValueError, match="not a rule set"):
        croupier.score(["As Ks Qs Js Ts"], "wild", **MARK)
    with pytest.raises(ValueError, match='on_error is "stop" or "mark"'):
        croupier.score("As Ks Qs Js Ts", on_error="skip")


def test_a_marked_score_stays_marked():
    royal = croupier.score("As Ks Qs Js Ts")
    for scores in [
        *([royal, bad] for bad in (0, 7, -1, 2**40, None)),
        pl.Series([royal, None], dtype=pl.UInt32),
        pd.Series([royal, None], dtype="UInt32"),
        pl.Series(["As Ks Qs Js Ts", None]),
    ]:
        assert croupier.category(scores, **MARK).tolist() == ["straight_flush", None]
        assert croupier.category(scores, codes=True, **MARK).tolist() == [9, 0]
        assert croupier.hand_class(scores, **MARK).tolist() == [1, 0]
        assert croupier.describe(scores, **MARK).tolist() == ["Royal flush", None]
    assert (croupier.category(0, **MARK), croupier.hand_class(0, **MARK)) == (None, 0)


def test_codes_number_the_names():
    scores = croupier.score(croupier.deal(300_000, cards=7, seed=1))
    codes = croupier.category(scores, codes=True)
    assert codes.dtype == np.int8 and set(codes) == set(range(1, 10))
    assert (
        pd.Categorical.from_codes(codes - 1, croupier.CATEGORIES).tolist()
        == croupier.category(scores).tolist()
    )
    assert croupier.hand_class(scores).tolist() == [croupier.hand_class(score) for score in scores.tolist()]
    assert (np.diff(codes[scores.argsort()]) >= 0).all()


def test_a_bad_showdown_is_none():
    line = "AhKs|7d2c/Jc9s2h"
    for lines in ([line, None, "AhKs"], pl.Series([line, None, "AhKs|Ah2c/Jc9s2h"])):
        assert croupier.showdown(lines, **MARK) == [croupier.showdown(line), None, None]
    table = [["AhKs", "7d2c"], ["AhKs", None], ["AhKs", "7d2c"]]
    assert croupier.showdown(table, ["Jc9s2h", "Jc9s2h", None], **MARK) == [
        croupier.showdown(line),
        None,
        None,
    ]


def test_ids_that_pandas_made_floats_keep_their_scores():
    royal, nan = [51, 47, 43, 39, 35], float("nan")
    rows = [np.array(royal, float), np.array([*royal, 0], float), np.array([0, nan, 8, 12, 17]), None]
    assert croupier.score(pd.Series(rows), on_error="mark").tolist() == [croupier.score(royal)] * 2 + [0, 0]


def test_a_column_never_gets_one_mark_for_all():
    for column in [pl.Series(["As", "Ks"]), pl.Series([b"As Ks Qs Js Ts"] * 3), pl.Series([31, 31 << 4])]:
        with pytest.raises(TypeError, match="not a hand"):
            croupier.score(column, on_error="mark")


def test_a_short_first_row_spoils_only_itself_in_a_showdown():
    rows = [list(range(7)), list(range(9)), list(range(9))]
    shares = croupier.showdown(rows, game="holdem", on_error="mark")["shares"]
    assert np.isnan(shares).any(axis=1).tolist() == [True, False, False]
