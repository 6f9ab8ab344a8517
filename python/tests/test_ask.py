import croupier
import numpy as np
import polars as pl
import pytest

QUESTIONS = "category(p1, flop)", "hand(p2)", "flush_outs(p1, turn)", "share(p1)", "nuts(p2, flop)"


def test_the_report_is_the_commands(command):
    flags = "--hold", "AKs", "--given", "suits(flop) > 1", "--by", "top(flop)", "-n", 5000, "--seed", 3
    ours = croupier.ask(*QUESTIONS, hold="AKs", given="suits(flop) > 1", by="top(flop)", n=5e3, seed=3)
    assert [ours] == command("ask", *QUESTIONS, *flags, "--format", "json")
    assert croupier.ask("set(p1, flop)", hold="77")["answers"][0]["mean"] == 2256 / 19600
    assert croupier.ask("set(p1, flop)", hold="77", exact=False, seed=1)["method"] == "sampled"


def test_features_are_the_records_of_a_file(command, tmp_path):
    lines, path = croupier.deal(700, game="holdem", seed=1, spelling="Th"), tmp_path / "deals.txt"
    path.write_text("\n".join(lines))
    records = command("ask", "--file", path, "--each", "--format", "json", *QUESTIONS)
    ids = croupier.deal(700, game="holdem", seed=1)
    bare = [line.replace("|", "").replace("/", "") for line in lines]
    cards = [[line[at : at + 2] for at in range(0, 18, 2)] for line in bare]
    forms = ids, ids.astype(np.int64), np.asfortranarray(ids), lines, bare, cards
    for deals in (*forms, *map(pl.Series, (lines, ids.tolist(), cards))):
        found = croupier.features(deals, *QUESTIONS)
        assert {name: values.tolist() for name, values in found.items()} == {
            name: [record[name] for record in records] for name in QUESTIONS
        }
    assert [values.dtype.name for values in found.values()] == [
        "object",
        "uint32",
        "int32",
        "float64",
        "bool",
    ]
    assert croupier.ask_file(path, "share(p1)")["answers"][0]["mean"] == found["share(p1)"].mean()


def test_a_flat_row_has_the_longest_board_that_leaves_room_for_its_seats():
    def answer(row, question, **options):
        return croupier.features([row], question, **options)[question].tolist()

    assert answer("AhKh 2c3c 4d5d9s", "top(flop)") == [4]
    assert answer("AhKh 2c3c 4d5d9s", "top(flop)", seats=2) == [9]
    assert answer("AhKh 2c3c 4d5d9s", "top(flop) + top(p2)") == [12]
    assert answer("AhKhQhJh Th2c3d", "category(p1)", game="omaha", codes=True) == [1]
    assert answer("AhKhQhJhTh2c3d", "category(p1, fifth)", game="stud") == ["straight_flush"]


def test_lines_may_differ_in_shape_and_bad_ones_are_named():
    lines = ["AhKh/Qh7h2c9s", "AsAd|KsKd/2c3c4c", "[AhKhQhJh]/2h3h9c"]
    assert croupier.features(lines, "flush_outs(p1)")["flush_outs(p1)"].tolist() == [9, 0, 7]
    assert croupier.features([], "top(p1)")["top(p1)"].shape == (0,)
    for deals, question, message in [
        (lines, "top(turn)", "row 1: the board does not reach the turn"),
        (lines, "1 / (top(flop) - 9)", "row 2: .*divides by zero"),
        ([[0, 1, 2, 3, 4]] * 600 + [[0, 1, 2, 3, 3]], "top(p1)", "row 600: 2s"),
        ([[0, 1, 2, 3, 300]], "top(p1)", "row 0: 300 is not a card id"),
        (["AhKh/2c3c4c", None], "top(p1)", "row 1"),
        ([[0, 1, 2, 3, 4]], "top(p3)", "3 seats"),
        (lines, "catgory(p1)", "did you mean category"),
    ]:
        with pytest.raises(ValueError, match=message):
            croupier.features(deals, question)


def test_requests_that_conflict_are_refused():
    with pytest.raises(ValueError, match="only one of"):
        croupier.ask("top(p1)", n=5, exact=True)
    with pytest.raises(ValueError, match="sample them instead"):
        croupier.ask("share(p1)", seats=9, exact=True)
    with pytest.raises(TypeError, match="argument of its own"):
        croupier.ask(["top(p1)"])


@pytest.mark.parametrize("question", ["equity(p1)", "ahead(p1)", "any(nuts(p))"])
def test_features_do_not_compare_a_seat_with_nobody(question):
    with pytest.raises(ValueError, match="only one"):
        croupier.features(["7c2d/AhKhQh"], question)


def test_features_do_not_award_a_pot_before_the_river():
    with pytest.raises(ValueError, match="use ahead or equity"):
        croupier.features(["7c2d|AsAd/AhKhQh"], "share(p1)")
