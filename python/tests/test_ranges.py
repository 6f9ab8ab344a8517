import croupier
import numpy as np
import pytest


def test_weights_are_in_the_documented_order():
    for hand, place in [("2d2c", 0), ("2h2c", 1), ("2h2d", 2), ("2s2c", 3), ("AsAh", 1325)]:
        assert np.flatnonzero(croupier.hand_range(hand)).tolist() == [place]
    weights = croupier.hand_range("[25]AA[/25], KK", dead="Ks")
    assert (weights.shape, weights.dtype, weights.sum()) == ((1326,), np.float64, 4.5)


def test_a_seat_may_be_an_array_a_mapping_or_a_file(tmp_path):
    text, file = "QQ+:0.25, AKs", tmp_path / "range.txt"
    file.write_text("QQ+: 0.25,\nAKs,", encoding="utf-16")
    weights, expected = croupier.hand_range(text), croupier.equity(text, "JJ", board="2c7d9h")
    for seat in [weights, weights.astype(np.float32), weights.tolist(), {"QQ+": 0.25, "AKs": 1}, f"@{file}"]:
        assert croupier.equity(seat, "JJ", board="2c7d9h") == expected
        assert croupier.equity([seat, "JJ"], board="2c7d9h") == expected
        assert (croupier.hand_range(seat) == weights).all()
    assert croupier.equity(weights, croupier.hand_range("JJ") > 0, board="2c7d9h") == expected


@pytest.mark.parametrize(
    ("seat", "error", "words"),
    [
        (np.ones(169), TypeError, "1,326 weights, but this has 169"),
        (np.zeros(1326), ValueError, "every weight is 0"),
        (np.full(1326, np.nan), ValueError, "not a number from 0 to 1"),
        ("AA:50", ValueError, "write 50%"),
        ("AsAhKsKh", ValueError, "not a hold'em range"),
        ("@no such file", FileNotFoundError, "no such file"),
    ],
)
def test_what_is_no_range_is_refused(seat, error, words):
    with pytest.raises(error, match=words):
        croupier.hand_range(seat)
