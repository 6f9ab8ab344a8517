"""The letter-deletion game. Each report is the command line's JSON, and positions count from 1.

Two players take turns deleting one letter of a word, and whoever leaves it strictly increasing wins.
"""

from collections.abc import Iterable
from typing import Literal

from croupier import _native
from croupier._reports import Report, seed_or_chosen
from croupier._tables import whole

__all__ = ["lis", "match", "move", "replay", "solve"]

Level = Literal["random", "greedy", "smart", "perfect"]


def solve(
    word: str, *, moves: bool = False, time_limit: float = _native.WORD_TIME_LIMIT, threads: int | None = None
) -> Report:
    """Who wins with perfect play: ``first``, ``second``, or ``unknown`` with a ``reason``.

    With ``moves``, the report also lists every winning first deletion.

    >>> solve("bad", moves=True)
    {'word': 'bad', 'winner': 'first', 'moves': [1, 2]}
    """
    return _native.solve_word(word, moves, (time_limit, threads))


def move(
    word: str,
    level: Level = "smart",
    seed: int | None = None,
    *,
    time_limit: float = _native.WORD_TIME_LIMIT,
    threads: int | None = None,
) -> Report | None:
    """What the computer deletes, or ``None`` if the game is over. It is a guess if ``perfect`` ran out of time.

    >>> move("bad", "perfect")
    {'position': 1, 'is_guess': False}
    """
    chosen = _native.choose_move(word, level, seed_or_chosen(seed), (time_limit, threads))
    return None if chosen is None else {"position": chosen[0], "is_guess": chosen[1]}


def replay(word: str, positions: Iterable[int]) -> Report:
    """Each of a game's ``steps``, and its ``winner``, which may be ``unfinished``.

    >>> replay("bad", [1])["winner"]
    'first'
    """
    return _native.replay(word, [whole("a position", position) for position in positions])


def match(
    first: Level,
    second: Level,
    n: float = _native.MATCH_GAMES,
    length: int = _native.MATCH_LENGTH,
    seed: int | None = None,
    *,
    time_limit: float = _native.WORD_TIME_LIMIT,
    threads: int | None = None,
) -> Report:
    """Plays ``n`` games between two levels, on random words. The report has the ``seed`` too.

    >>> match("perfect", "random", n=10, seed=1)["games"]
    10
    """
    seed, limits = seed_or_chosen(seed), (time_limit, threads)
    return _native.play_match([first, second], whole("n", n), whole("length", length, 1), seed, limits) | {
        "seed": seed
    }


def lis(word: str) -> Report:
    """A longest strictly increasing subsequence.

    >>> lis("poker")
    {'word': 'poker', 'subsequence': 'er', 'positions': [4, 5]}
    """
    return _native.longest_increasing(word)
