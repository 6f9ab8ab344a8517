"""Showdowns, audits, jobs on files and the word game: each equals its command."""

import croupier
import numpy as np
import pandas as pd
import pytest
from croupier import word

LOG = "STATE:0:cc/cc/cc/cc:AsAh|KsKh/2c7d9h/3s/4c:-10|10:a|b\n"


@pytest.mark.parametrize(("seats", "hole", "board"), [(6, 2, 5), (2, 2, 3), (3, 4, 5), (4, 7, 0)])
def test_showdowns_of_lines_seats_and_ids_equal_the_commands(command, seats, hole, board):
    text = command("deal", "-n", 300, "--seed", 1, "--seats", seats, "--cards", hole, "--board", board)
    records = command("showdown", "--explain", "--format", "json", stdin=text)
    expected = [{name: record[name] for name in record.keys() - {"file", "line"}} for record in records]
    lines = text.splitlines()
    assert croupier.showdown(lines) == croupier.showdown(pd.Series(lines)) == expected
    holes, _, shared = lines[0].partition("/")
    assert croupier.showdown(lines[0]) == croupier.showdown(holes.split("|"), shared) == expected[0]
    table = pd.DataFrame([line.partition("/")[0].split("|") for line in lines])
    assert croupier.showdown(table, pd.Series([line.partition("/")[2] for line in lines])) == expected

    ids = croupier.deal(300, seats * hole + board, seed=1)
    found = croupier.showdown(ids[:, : seats * hole].reshape(-1, seats, hole), ids[:, seats * hole :])
    assert found["shares"].tolist() == [record["shares"] for record in expected]
    assert found["scores"].tolist() == [record["scores"] for record in expected]


def test_a_bad_showdown_is_named():
    seats = np.tile(croupier.parse(["AhKs", "7d2c"]), (200_000, 1, 1))
    assert croupier.showdown(seats, "Jc9s2h")["shares"].sum(axis=0).tolist() == [0, 200_000]
    seats[150_000, 1, 0] = seats[0, 0, 0]
    with pytest.raises(ValueError, match="row 150000: Ah is in two hands"):
        croupier.showdown(seats, "Jc9s2h")
    with pytest.raises(ValueError, match="row 0: this is one seat"):
        croupier.showdown(["2H 3D 5S 9C KD", "2C 3H 4S 8C AH"])
    with pytest.raises(ValueError, match="a seat has no cards"):
        croupier.showdown(["AhKs", "", "7d2c"], "Jc9s2h")
    with pytest.raises(ValueError, match="row 0: expected one card"):
        croupier.showdown(pd.Series([["AhKs", "7d2c"], ["QhQs", "3d3c"]]), "Jc9s2h")
    with pytest.raises(TypeError, match="a row for each deal"):
        croupier.audit(seats)
    with pytest.raises(ValueError, match="one for each deal"):
        croupier.showdown(seats[:3], np.zeros((2, 3), int))


def test_jobs_on_files_equal_the_commands(command, tmp_path):
    deals, hands, log, verdicts, out = (
        tmp_path / name for name in ("deals", "hands", "log", "verdicts", "out")
    )
    command("deal", "-n", 2000, "--seed", 1, "--tricky", "-o", deals)
    command("deal", "-n", 2000, "--seed", 1, "--seats", 1, "-o", hands)
    command("judge", deals, "--rules", "ace-high", "-o", verdicts)
    log.write_text(LOG)

    def report(*arguments, status=0):
        return command(*arguments, "--format", "json", status=status)[0]

    assert croupier.rank_file(hands, output=out, format="csv") == report("rank", hands, "--summary")
    assert out.read_text() == command("rank", hands, "--format", "csv")
    assert croupier.showdown_file(log, output=out, explain=True) == report("showdown", log, "--summary")
    assert out.read_text() == command("showdown", log, "--explain")
    checked = report("judge", deals, "--rules", "standard", "--expect", verdicts, status=1)
    assert croupier.judge_file(deals, expect=verdicts) == checked
    assert checked["explained_by"] == "ace-high"

    lines = hands.read_text().splitlines()
    assert croupier.audit(hands) == croupier.audit(lines) == report("audit", hands)
    assert croupier.audit(croupier.deal(2000, seed=1)) == report("audit", hands)
    assert not croupier.audit(np.sort(croupier.deal(2000, seed=1)))["passed"]
    croupier.rank_file(hands, output=tmp_path / "scores.npy")
    assert (np.load(tmp_path / "scores.npy") == croupier.score(lines)).all()
    assert (croupier.deal(2000, seed=1, tricky=True) == croupier.parse(deals.read_text().splitlines())).all()


def test_errors_of_files_name_their_file(tmp_path):
    deals, verdicts, packed = tmp_path / "deals", tmp_path / "verdicts", tmp_path / "packed"
    deals.write_text("2H 3D 5S 9C KD 2C 3H 4S 8C AH\n")
    verdicts.write_text("\nperhaps\n")
    packed.write_bytes(b"\xfd7zXZ\0")
    with pytest.raises(ValueError, match='verdicts:2: "perhaps" is not a verdict'):
        croupier.judge_file(deals, expect=verdicts)
    with pytest.raises(OSError, match="packed: this is an xz file"):
        croupier.rank_file(packed)
    with pytest.raises(ValueError, match="row 1: 2c appears twice"):
        croupier.audit([[0, 1], [0, 0]])


def test_the_word_game_equals_the_commands(command):
    assert [word.replay("poker", [1, 1])] == command("word", "replay", "poker", 1, 1, "--format", "json")
    assert [word.lis("croupier")] == command("word", "lis", "croupier", "--format", "json")
    played = command("word", "match", "smart", "greedy", "-n", 50, "--seed", 3, "--format", "json")[0]
    assert word.match("smart", "greedy", 50, seed=3) == played | {"seed": 3}
    assert word.move("croupier", "perfect")["position"] in word.solve("croupier", moves=True)["moves"]
    assert word.move("abc") is None
    with pytest.raises(ValueError, match=r"level: .*`clever`"):
        word.move("bad", "clever")


@pytest.mark.parametrize("rows", [1, 3, 2049, 140_000])
def test_every_layout_of_ids_scores_as_its_copy(rows):
    cards = croupier.deal(rows, 20, seed=5)
    views = [cards[:, 13:], cards[:, :5], cards[::2, 3:9], cards[:, ::3], cards[::-1, :7], cards[:, 6::-1]]
    views += [
        np.asfortranarray(cards)[:, :7],
        cards.reshape(-1, 4, 5)[:, 1:],
        np.broadcast_to(cards[0, :5], (9, 5)),
    ]
    for view in views:
        assert (croupier.score(view) == croupier.score(view.astype(np.int64))).all()
    assert (croupier.score(cards[:, 2:13], hole=6) == croupier.score(cards[:, 2:13].copy(), hole=6)).all()
    black, white = cards[:, :5], cards[:, 5:10]
    assert (croupier.judge(black, white) == croupier.judge(black.copy(), white.copy())).all()
    cards[-1, 14] = cards[-1, 13]
    with pytest.raises(ValueError, match=f"row {rows - 1}: .* twice"):
        croupier.score(cards[:, 13:])


def test_columns_of_pandas_work_or_name_their_row():
    lines = ["As Ks Qs Js Ts", "Kc Kd 9h 9s 5c"]
    ids, expected = croupier.parse(lines), croupier.score(lines).tolist()
    for column in (pd.Series(ids.tolist()), pd.Series(list(ids)), pd.Series(lines).str.split()):
        assert croupier.score(column).tolist() == expected
    assert croupier.score(pd.DataFrame(ids).astype("Int64")).tolist() == expected

    holed = pd.DataFrame(ids).astype("Int64")
    holed.iloc[1, 2] = pd.NA
    nulls = [
        pd.Series([31, None], dtype="UInt64"),
        holed,
        holed.astype(float),
        pd.Series([ids[0], None]),
        pd.Series([lines[0].split(), np.nan]),
    ]
    for column in [
        *nulls,
        *(pd.Series([lines[0], None], dtype=kind) for kind in (object, "string", "category")),
    ]:
        with pytest.raises(ValueError, match="row 1: a value is missing"):
            croupier.score(column)
    with pytest.raises(ValueError, match="row 1: a value is missing"):
        croupier.category(pd.Series([expected[0], None], dtype="UInt32"))
    with pytest.raises(ValueError, match="row 1: a hand has 5 to 7 cards, found 4"):
        croupier.score(pd.Series([ids[0], ids[1, :4]]))


def test_several_lists_are_not_taken_for_seats():
    with pytest.raises(TypeError, match="a list beside other seats"):
        croupier.equity(["AA", "KK"], ["QQ", "JJ"])
    assert croupier.equity({"AA;KK": 0, "Ah,Kh": 1}, "QQ") == croupier.equity("AhKh", "QQ")
