import croupier
import numpy as np
import pandas as pd
import pytest

HOLES, FLOP = ["AhKh", "7c7d", "As5s"], "Qh Jh 2c"


def alone(hole, board, against="random"):
    return croupier.equity(hole, against, board=board)["seats"][0]["equity"]


@pytest.mark.parametrize("against", ["random", "QQ+,AK:0.3", {"JJ+": 1, "KQs": 0.5}])
def test_each_row_is_its_own_matchup(against):
    boards = [FLOP, FLOP + " 3d/4d", ""]
    found = croupier.equities(HOLES, boards, against)
    assert found.dtype == np.float64
    assert found == pytest.approx(
        [alone(*row, against) for row in zip(HOLES, boards, strict=True)], abs=1e-12
    )


@pytest.mark.parametrize("function", [croupier.equities, croupier.index])
def test_rows_may_be_strings_lists_or_ids(function):
    holes, flop = croupier.parse(HOLES), croupier.parse(FLOP)
    expected = function(HOLES, [FLOP] * 3).tolist()
    for given in [
        (HOLES, FLOP),
        (holes, flop),
        (holes.astype(np.int64), np.tile(flop, (3, 1))),
        (holes.tolist(), FLOP.split()),
        ([[hole[:2], hole[2:]] for hole in HOLES], [FLOP.split()] * 3),
        (pd.Series(HOLES), pd.Series([flop.tolist()] * 3)),
    ]:
        assert function(*given).tolist() == expected
    assert function(holes[:, None], np.stack([flop, flop])).tolist() == [[each, each] for each in expected]
    assert function("AhKh", FLOP) == function(["Ah", "Kh"], flop) == expected[0]
    assert function(HOLES).tolist() == function(holes, []).tolist() == function(holes, "").tolist()
    assert function(HOLES[:2], [flop.tolist(), []]).tolist() == [expected[0], function(HOLES[1])]
    assert function([], []).shape == function(holes[:0], flop).shape == (0,)


@pytest.mark.parametrize("function", [croupier.equities, croupier.index])
def test_a_bad_row_is_named(function):
    for holes, boards, words in [
        (["AsKs", "AhQh"], FLOP, "row 1: Qh is in two places"),
        (["AsKs", "AsKsQs"], FLOP, "row 1: .* 2 hole cards, found 3"),
        (HOLES, "2d 3d", "row 0: a board has 0, 3, 4 or 5"),
        ([[0, 1], [2, 52]], [4, 5, 6], "row 1: 52"),
        (HOLES, [FLOP] * 2, "shape"),
    ]:
        with pytest.raises(ValueError, match=words):
            function(holes, boards)


def test_the_command_reads_the_same_rows(command, tmp_path):
    rows = croupier.deal(5_000, cards=6, seed=1)
    np.save(tmp_path / "rows.npy", rows)
    command("equity", "--file", tmp_path / "rows.npy", "--against", "15%", "-o", tmp_path / "out.npy")
    assert (np.load(tmp_path / "out.npy") == croupier.equities(rows[:, :2], rows[:, 2:], "15%")).all()


@pytest.mark.parametrize("each", ["hand", "card"])
def test_parts_are_the_commands_with_a_board_of_any_form(command, each):
    [expected] = command(
        "equity", "TT+", "AK", "--board", FLOP, "--dead", "3c", "--each", each, "--format", "json"
    )
    for board, dead in [(FLOP, "3c"), (FLOP.split(), ["3c"]), (croupier.parse(FLOP), [4])]:
        assert croupier.equity("TT+", "AK", board=board, dead=dead, each=each) == expected


@pytest.mark.exhaustive
def test_numbers_lead_back_to_their_hands_and_into_the_table(command, tmp_path):
    rows = croupier.deal(300_000, cards=7, seed=2)
    for street, size in [("preflop", 0), ("flop", 3), ("turn", 4), ("river", 5)]:
        numbers = croupier.index(rows[:, :2], rows[:, 2 : 2 + size])
        holes, boards = croupier.unindex(numbers, street)
        assert boards.shape == (len(rows), size)
        assert (croupier.index(holes, boards) == numbers).all()
    assert (croupier.score(np.hstack([holes, boards])) == croupier.score(rows)).all()
    with pytest.raises(ValueError, match=r"row 1: .* from 0 to 168, found 169"):
        croupier.unindex([0, 169], "preflop")

    command("strength", "--street", "flop", "--bins", 4, "-o", tmp_path / "flop.npy")
    table = croupier.strength("flop", 4)
    assert table.dtype == np.uint16
    assert (table == np.load(tmp_path / "flop.npy")).all()
    assert (table.sum(axis=1) == 1081).all()


def test_one_hand_has_one_number_for_its_equity():
    equity = croupier.equities("AhKh", "Qh Jh Th")
    assert isinstance(equity, float) and equity == 1


def test_many_flops_equal_the_same_flops_a_few_at_a_time():
    """So many rows make every flop be played whole, and a few rows never do."""
    ids = croupier.deal(70_000, cards=5, seed=1)
    together = croupier.equities(ids[:, :2], ids[:, 2:])
    for first in range(0, len(ids), 3500):
        few = ids[first : first + 90]
        assert np.array_equal(croupier.equities(few[:, :2], few[:, 2:]), together[first : first + 90])
