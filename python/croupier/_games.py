"""The arguments that say what is played."""

from typing import Literal

Game = Literal["holdem", "omaha", "stud", "draw", "razz", "omaha-hi-lo", "stud-hi-lo"]
Notation = Literal["cards", "uci", "ids", "suit-first"]
Played = tuple[str | None, str | None, int | None]


def played(game: Game | None, rules: str | None, cards: int | None) -> Played:
    if game is None and cards is not None:
        raise ValueError("cards is the size of a seat in some game, so it needs game=")
    return game, rules, cards
