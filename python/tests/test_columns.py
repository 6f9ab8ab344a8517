"""Columns of Arrow, polars and pandas, against the same hands as ids and against the command's parser."""

import random
import subprocess
import sys
import tracemalloc
from itertools import pairwise

import croupier
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from croupier import _rows

NAMES = np.array([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"])
# More than two blocks, and not a whole number of them.
ROWS = 9001


class OnlyCapsules:
    """A column that NumPy cannot read, so that it must go through Arrow's C interface."""

    def __init__(self, column):
        method = "__arrow_c_array__" if isinstance(column, pa.Array) else "__arrow_c_stream__"
        setattr(self, method, getattr(column, method))


def cut_up(values, kind):
    """The same rows as a whole array, a slice of a longer one, and uneven chunks of slices."""
    padded = pa.array([*values[-3:], *values, *values[:2]], kind)
    sliced = padded.slice(3, len(values))
    ends = [0, 0, 1, 8, len(values) // 2, len(values) // 2, len(values)]
    chunks = pa.chunked_array([sliced[start:end] for start, end in pairwise(ends)])
    return [OnlyCapsules(column) for column in (pa.array(values, kind), sliced, chunks)]


def in_polars(values, kind):
    longer = pl.Series([*values[-3:], *values], dtype=kind)
    return [longer[3:], pl.concat([longer[3:10], longer[10:]], rechunk=False)]


def text_columns(lines):
    kinds = [pa.string(), pa.large_string(), pa.string_view(), pa.dictionary(pa.int16(), pa.string())]
    columns = [column for kind in kinds for column in cut_up(lines, kind)]
    for kind in (pl.String, pl.Categorical, pl.Enum(sorted(set(lines) - {None}))):
        columns += in_polars(lines, kind)
    kinds = [object, "string[python]", "string[pyarrow]", "category", pd.ArrowDtype(pa.string())]
    return [*columns, *(pd.Series(lines, dtype=kind) for kind in kinds), lines]


def id_columns(rows, width=None):
    kinds = [pa.list_(pa.uint8()), pa.list_(pa.int16()), pa.large_list(pa.int64())]
    kinds += [pa.list_(pa.uint8(), width), pa.list_(pa.uint32(), width)] if width else []
    columns = [column for kind in kinds for column in cut_up(rows, kind)]
    columns += in_polars(rows, pl.List(pl.Int64)) + (
        in_polars(rows, pl.Array(pl.UInt8, width)) if width else []
    )
    return [
        *columns,
        pd.Series(rows, dtype=pd.ArrowDtype(kinds[0])),
        pa.array(rows).to_pandas(),
        pd.Series(rows),
        rows,
    ]


def card_columns(rows, width=None):
    kinds = [
        pa.list_(pa.string()),
        pa.large_list(pa.string_view()),
        pa.list_(pa.dictionary(pa.int8(), pa.string())),
    ]
    kinds += [pa.list_(pa.large_string(), width)] if width else []
    columns = [column for kind in kinds for column in cut_up(rows, kind)]
    columns += in_polars(rows, pl.List(pl.String)) + in_polars(rows, pl.List(pl.Categorical))
    return [*columns, pa.array(rows).to_pandas(), pd.Series(rows), rows]


def lines_of(ids, gap=" "):
    return [gap.join(row) for row in NAMES[ids].tolist()]


def every_column(ids, nulls=()):
    def with_nulls(rows):
        return [None if place in nulls else row for place, row in enumerate(rows)]

    width = ids.shape[1]
    return [
        *text_columns(with_nulls(lines_of(ids))),
        *id_columns(with_nulls(ids.tolist()), width),
        *card_columns(with_nulls(NAMES[ids].tolist()), width),
    ]


def test_every_kind_of_column_scores_as_its_ids_do():
    ids = croupier.deal(ROWS, cards=7, seed=1)
    expected = croupier.score(ids)
    for column in every_column(ids):
        assert np.array_equal(croupier.score(column), expected)


def test_every_function_takes_every_kind_of_column():
    ids = croupier.deal(300, cards=14, seed=2)
    seven, other, holes, boards = ids[:, :7], ids[:, 7:], ids[:, :2], ids[:, 2:7]
    for hands, others, hole, board in zip(*map(every_column, (seven, other, holes, boards)), strict=True):
        assert np.array_equal(croupier.judge(hands, others), croupier.judge(seven, other))
        assert np.array_equal(
            croupier.low_score(hands, "stud-hi-lo"), croupier.low_score(seven, "stud-hi-lo")
        )
        assert np.array_equal(croupier.score(hands, game="holdem"), croupier.score(seven))
        for function in (croupier.score, croupier.index, croupier.equities):
            assert np.array_equal(function(hole, board), function(holes, boards))
            assert np.array_equal(function(hole, boards), function(holes, boards))
        assert np.array_equal(croupier.index(hole), croupier.index(holes))
    for hands in text_columns(lines_of(seven)) + card_columns(NAMES[seven].tolist())[:-1]:
        assert np.array_equal(croupier.parse(hands), seven)
        for function in (croupier.category, croupier.hand_class, croupier.describe):
            assert np.array_equal(function(hands), function(croupier.score(seven)))


def test_showdowns_and_audits_take_columns():
    ids, lines = (croupier.deal(300, seed=3, game="holdem", spelling=spelling) for spelling in (None, "Th"))
    records, shares = croupier.showdown(lines), croupier.showdown(ids, game="holdem")["shares"]
    report, seats = croupier.audit(ids, game="holdem"), ids[:, :4].reshape(-1, 2, 2)
    for column in text_columns(lines):
        assert croupier.showdown(column) == records
        assert croupier.audit(column, game="holdem") == report
    for column in id_columns(ids.tolist(), 9):
        assert np.array_equal(croupier.showdown(column, game="holdem")["shares"], shares)
        assert croupier.audit(column, game="holdem") == report
    for board in every_column(ids[:, 4:])[:-1]:
        assert np.array_equal(croupier.showdown(seats, board)["shares"], shares)
    for column in (pl.Series(seats), pl.Series(seats.tolist()), pa.array(seats.tolist())):
        assert np.array_equal(croupier.showdown(column, ids[:, 4:])["shares"], shares)


def test_a_null_is_named_or_marked():
    ids, nulls = croupier.deal(ROWS, cards=7, seed=4), {5, 6, 4095, 4096, *range(8192, 8300), ROWS - 1}
    expected = croupier.score(ids)
    expected[list(nulls)] = 0
    for column in every_column(ids, nulls):
        with pytest.raises(ValueError, match=r"^row 5: a value is missing"):
            croupier.score(column)
        assert np.array_equal(croupier.score(column, on_error="mark"), expected)


@pytest.mark.parametrize(
    ("make", "bad", "cause"),
    [
        (text_columns, "As Ks Qs Js As", "As appears twice"),
        (text_columns, "As Ks Qs Js Tx", '"Tx" is not a card'),
        (text_columns, "As Ks Qs Js-Ts", "is not a card"),
        (text_columns, "As Ks|Qs Js|Ts", "expected one hand"),
        (text_columns, "", "5 to 7 cards, found 0"),
        (id_columns, [0, 1, 2, 3, 3], "2s appears twice"),
        (id_columns, [0, 1, 2, 3, 52], "52 is not a card id"),
        (id_columns, [0, 1, 2, 3], "5 to 7 cards, found 4"),
        (id_columns, list(range(20)), "5 to 7 cards, found 20"),
        (card_columns, ["As", "Ks", "Qs", "Js", None], "a value is missing"),
        (card_columns, ["As", "Ks", "Qs", "Js", "Ts9s"], 'one card, found "Ts9s"'),
        (card_columns, ["As", "Ks", "", "Qs", "Js", "Ts"], "a street of the board is missing"),
    ],
)
def test_a_bad_row_is_named_or_marked(make, bad, cause):
    ids = croupier.deal(200, seed=5)
    rows = {text_columns: lines_of(ids), id_columns: ids.tolist(), card_columns: NAMES[ids].tolist()}[make]
    expected = croupier.score(ids)
    for places in ([0], [77, 78, 199]):
        for column in make([bad if place in places else row for place, row in enumerate(rows)]):
            with pytest.raises(ValueError, match=f"^row {places[0]}: .*{cause}"):
                croupier.score(column)
            marked = np.where(np.isin(np.arange(200), places), 0, expected)
            assert np.array_equal(croupier.score(column, on_error="mark"), marked)


def test_ids_in_lists_never_wrap():
    for bad in (256, -256, 2**32, None):
        column = pl.Series([[1, 2, 3, 4, 5], [1, 2, 3, 4, bad]])
        with pytest.raises(ValueError, match=f"^row 1: {'a value is missing' if bad is None else bad}"):
            croupier.score(column)
    for kind in (pl.Boolean, pl.Float64):
        with pytest.raises(TypeError):
            croupier.score(pl.Series([[0, 1, 2, 3, 4]]).cast(pl.List(kind)))


def test_lists_may_differ_in_length():
    ids = croupier.deal(ROWS, cards=9, seed=6).tolist()
    for hole, fewest in [(None, 5), (4, 7)]:
        rows = [row[: fewest + place % 3] for place, row in enumerate(ids)]
        expected = [croupier.score(np.array([row]), hole=hole)[0] for row in rows]
        for column in (pl.Series(rows), pl.Series([NAMES[row].tolist() for row in rows]), rows):
            assert croupier.score(column, hole=hole).tolist() == expected


def spelled(row, chance):
    """A line in one of a few styles, now and then with a byte changed."""
    names, style = NAMES[row].tolist(), chance.randrange(12)
    names = names[: chance.choice([5, 6, 7, 7, 7, 9])]
    line = [
        " ".join(names),
        "".join(names).lower(),
        ",".join(names).upper(),
        " ".join(names).replace("T", "10"),
        " ".join(names).replace("h", "♥"),
        str(names),
        "".join(names[:2]) + "/" + "".join(names[2:]),
        " ".join(names[:4]) + " / " + " ".join(names[4:]),
        "".join(names[:4]) + " " + "".join(names[4:]),
        "".join(names[:2]) + " " + "".join(names[2:]),
        f"[{' '.join(names[:2])}] [{' '.join(names[2:])}]",
        " ".join([names[-1], *names[1:]]),
    ][style]
    at = chance.randrange(len(line))
    return style, line[:at] + chance.choice(" ,/|[]x1Ts") + line[at + 1 :] if chance.random() < 0.15 else line


@pytest.mark.parametrize(
    "played", [{}, {"rules": "short-deck"}, {"game": "holdem"}, {"game": "omaha"}, {"game": "razz"}]
)
def test_strings_mean_what_the_general_parser_says(played):
    chance = random.Random(1)
    ids = croupier.deal(30_000, cards=9, seed=7, rules=played.get("rules"))
    ids[::50] = croupier.deal(600, cards=9, seed=8)
    styled = [spelled(row, chance) for row in ids]
    # Only the general parser reads a line that ends with a zero-width space, and it takes that for a gap.
    expected = {line: croupier.score(line + "\u200b", on_error="mark", **played) for _, line in styled}
    assert 0.05 < np.mean([score > 0 for score in expected.values()]) < 0.9
    runs = [[line for style, line in styled if style == own] for own in range(12)]
    for lines in [list(expected), *runs, *(sorted(run, key=len, reverse=True) for run in runs)]:
        scores = [expected[line] for line in lines]
        assert croupier.score(pl.Series(lines), on_error="mark", **played).tolist() == scores
    assert all(croupier.score(line, on_error="mark", **played) == score for line, score in expected.items())


def test_boards_of_any_street_and_one_board_for_all():
    ids = croupier.deal(5000, cards=7, seed=9)
    ids = ids[~np.isin(ids[:, :2], [0, 1, 2]).any(axis=1)]
    holes, boards = pl.Series(lines_of(ids[:, :2], "")), [row[2 : (2, 5, 6, 7)[row[0] % 4]] for row in ids]
    expected = [croupier.index(row[:2], board) for row, board in zip(ids, boards, strict=True)]
    for column in ([" ".join(NAMES[board]) for board in boards], [board.tolist() for board in boards]):
        assert croupier.index(holes, pl.Series(column)).tolist() == expected
    for board in ("2c 2d 2h", ["2c", "2d", "2h"], [0, 1, 2], pl.Series(["2c2d2h"])):
        assert np.array_equal(croupier.score(holes, board), croupier.score(ids[:, :2], [0, 1, 2]))
    assert croupier.index(holes[:3], [["2c 2d 2h"], [""]]).shape == (2, 3)


def test_columns_with_no_rows_or_only_nulls():
    for column in (
        pl.Series([], dtype=pl.String),
        pa.chunked_array([], pa.string()),
        pa.array([], pa.list_(pa.int8())),
    ):
        assert croupier.score(column).shape == croupier.describe(column).shape == (0,)
        assert croupier.equities(column, column).shape == (0,)
        assert croupier.showdown(column) == []
    for column in (
        pl.Series([None, None]),
        pa.nulls(2),
        pa.nulls(2, pa.string()),
        pd.Series([None, np.nan]),
        [None, pd.NA],
    ):
        assert croupier.score(column, on_error="mark").tolist() == [0, 0]
        assert croupier.category(column, on_error="mark").tolist() == [None, None]


def test_other_columns_are_left_to_numpy():
    ids = croupier.deal(10, seed=1)
    for table in (
        pl.DataFrame(ids),
        pl.DataFrame(NAMES[ids]),
        pd.DataFrame(NAMES[ids]),
        pl.Series(lines_of(ids), dtype=pl.Object),
    ):
        assert np.array_equal(croupier.score(table), croupier.score(ids))
    assert croupier.score(pd.DataFrame(NAMES[ids]).iloc[0]) == croupier.score(ids[0])


def test_offsets_that_point_outside_are_bad_rows():
    offsets = pa.py_buffer(np.array([0, 10, 1000, 10], np.int32))
    column = pa.Array.from_buffers(pa.string(), 3, [None, offsets, pa.py_buffer(b"AsKsQsJsTs")])
    keys = pa.DictionaryArray.from_arrays(pa.array([0, 7, -1]), pa.array(["AsKsQsJsTs"]), safe=False)
    for damaged in (column, keys):
        assert croupier.score(damaged, on_error="mark").tolist() == [croupier.score("AsKsQsJsTs"), 0, 0]
        with pytest.raises(ValueError, match=r"^row 1: .*outside its own buffers"):
            croupier.score(damaged)


@pytest.mark.parametrize("threads", [1, 3])
def test_parquet_goes_to_scores_with_no_python_objects(tmp_path, threads):
    ids = croupier.deal(300_000, cards=7, seed=1)
    pl.DataFrame({"text": lines_of(ids), "ids": ids}).write_parquet(tmp_path / "hands", row_group_size=70_000)
    table = pl.read_parquet(tmp_path / "hands")
    for column in (table["text"], table["ids"], pd.read_parquet(tmp_path / "hands")["text"]):
        assert _rows.arrow_column(column) is not None
        tracemalloc.start()
        scores = croupier.score(column, threads=threads)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert np.array_equal(scores, croupier.score(ids))
        assert peak < scores.nbytes + 100_000


def test_a_column_is_released():
    before = pa.total_allocated_bytes()
    for column in cut_up(["As Ks Qs Js Ts"] * 1000, pa.string()):
        croupier.score(column)
    del column
    assert pa.total_allocated_bytes() <= before


def test_columns_need_no_pyarrow():
    script = """
import sys
sys.modules["pyarrow"] = None
import croupier, pandas, polars
hands = ["As Ks Qs Js Ts", None]
for column in [polars.Series(hands), pandas.Series(hands), pandas.Series(hands, dtype="category")]:
    print(*croupier.hand_class(column, on_error="mark"))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1 0\n" * 3
