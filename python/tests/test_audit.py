"""An audit of a table is the command's, whatever form the deals take."""

import croupier
import numpy as np
import pytest


@pytest.mark.parametrize(
    ("game", "seats", "cards"),
    [("holdem", 2, None), ("omaha-hi-lo", 3, 5), ("razz", 4, None), ("draw", 5, None)],
)
def test_ids_lines_and_files_equal_the_command(command, tmp_path, game, seats, cards):
    table = {"game": game, "cards": cards}
    ids = croupier.deal(3000, seed=1, seats=seats, **table)
    lines = croupier.deal(3000, seed=1, seats=seats, spelling="Th", **table)
    np.save(tmp_path / "ids.npy", ids)
    flags = ["--game", game, *(["--cards", cards] if cards else [])]
    [expected] = command("audit", *flags, "--format", "json", stdin="\n".join(lines))
    assert expected["game"] == game
    assert expected["tests"][8]["name"] == "seat_wins"
    for deals in (ids, lines, tmp_path / "ids.npy"):
        assert croupier.audit(deals, **table) == expected
    assert croupier.audit(ids, seats=seats, **table) == expected


@pytest.mark.parametrize("board", [3, 5])
def test_seats_or_marks_show_a_table_without_a_game(board):
    ids = croupier.deal(2000, seed=2, seats=3, board=board)
    report = croupier.audit(ids, seats=3)
    assert report == croupier.audit(croupier.deal(2000, seed=2, seats=3, board=board, spelling="Th"))
    assert f"3 seats of 2 cards and a board of {board}" in report["examined"][1]
    assert croupier.audit(ids)["game"] is None


def test_a_rigged_river_is_named():
    decks = croupier.deal(20_000, cards=52, seed=3)
    rigged = np.arange(0, len(decks), 20)
    pairing = 8 + (decks[rigged, 8:] // 4 == decks[rigged, :1] // 4).argmax(axis=1)
    decks[rigged, 8] = decks[rigged, pairing]
    report = croupier.audit(decks[:, :9], game="holdem")
    assert not report["passed"]
    assert "river" in report["finding"]
    assert "seat 1" in report["finding"]


def test_rows_that_do_not_fit_are_errors(tmp_path):
    ids = croupier.deal(10, cards=8, seed=1)
    with pytest.raises(ValueError, match="8 cards is not seats of hold'em"):
        croupier.audit(ids, game="holdem")
    with pytest.raises(ValueError, match="8 cards does not fit seats=3"):
        croupier.audit(ids, game="holdem", seats=3)
    with pytest.raises(ValueError, match="seats is for rows in memory"):
        croupier.audit(tmp_path, seats=2)
    with pytest.raises(ValueError, match=r"row 1: .*Ah"):
        croupier.audit(["AhKs|7d2c/Jc9s2h", "AhKs|7dAh/Jc9s2h"])
