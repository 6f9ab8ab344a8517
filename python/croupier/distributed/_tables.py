"""Jobs that deal to a table. Each task deals its own run of the seed's deals."""

from collections.abc import Callable
from functools import partial

from distributed import Client, get_client

from croupier import _native
from croupier._ask import effort, texts
from croupier._cards import Cards
from croupier._games import Game
from croupier._reports import Report, seed_or_chosen
from croupier._tables import Hold, Order, Question, QuestionTexts, Table, deals, share, table, whole
from croupier.distributed._tasks import tasks

MOST_TASKS = 10_000


def stats(
    n: float | None = None,
    cards: int | None = None,
    seed: int | None = None,
    skip: float = 0,
    rules: str | None = None,
    *,
    game: Game | None = None,
    seats: int | None = None,
    hold: Hold = (),
    board: int | str | None = None,
    dead: str = "",
    at_least: str | None = None,
    precision: float | str | None = None,
    deals_per_task: float = 100_000_000,
    client: Client | None = None,
) -> Report:
    """As :func:`croupier.stats`, for a sample."""
    question = table(game, rules, cards, seats, hold, board, dead), at_least
    asked, start, seed, within = (
        deals(n, precision),
        whole("skip", skip),
        seed_or_chosen(seed),
        share(precision),
    )
    least_size = whole("deals_per_task", deals_per_task, 1)
    # Dealing none from the very end checks the request, before any task is sent.
    _native.stats_shard(question, seed, whole("skip + n", start + asked), 0)
    shortfall = None if within is None else partial(_native.stats_shortfall, question, precision=within)
    shards = _sample(client, _count, (question, seed), start, asked, shortfall, least_size)
    return _native.stats_of_shards(question, seed, shards)


def ask(
    *questions: str,
    given: str | None = None,
    by: str | None = None,
    game: Game | None = None,
    rules: str | None = None,
    cards: int | None = None,
    seats: int | None = None,
    hold: Hold = (),
    board: int | Cards = None,
    dead: Cards = "",
    order: Order = None,
    n: float | None = None,
    exact: bool | None = None,
    precision: float | str | None = None,
    seed: int | None = None,
    deals_per_task: float = 10_000_000,
    client: Client | None = None,
) -> Report:
    """As :func:`croupier.ask`. An exact count is one task."""
    request = table(game, rules, cards, seats, hold, board, dead, None, order), texts(questions, given, by)
    seed, within, least_size = (
        seed_or_chosen(seed),
        share(precision),
        whole("deals_per_task", deals_per_task, 1),
    )
    asked = _native.ask_deals(request, effort(n, exact, precision))
    if asked is None and within is None:
        with tasks(client or get_client(), _answer_exactly, [request]) as reports:
            return next(reports)
    shortfall = None if within is None else partial(_native.ask_shortfall, request, precision=within)
    shards = _sample(client, _answer, (request, seed), 0, asked or 0, shortfall, least_size)
    return _native.ask_of_shards(request, seed, shards)


def _sample(
    client: Client | None,
    work: Callable[..., Report],
    job: tuple[object, int],
    start: int,
    asked: int,
    shortfall: Callable[[list[Report]], int] | None,
    least_size: int,
) -> list[Report]:
    """The shards of ``asked`` deals, or of as many as ``shortfall`` goes on asking for."""
    shards: list[Report] = []
    while count := shortfall(shards) if shortfall else 0 if shards else asked:
        end, size = start + count, max(least_size, -(-count // MOST_TASKS))
        runs = [(*job, first, min(size, end - first)) for first in range(start, end, size)]
        with tasks(client or get_client(), work, runs) as results:
            shards.extend(results)
        start = end
    return shards


def _count(run: tuple[Question, int, int, int]) -> Report:
    return _native.stats_shard(*run)


def _answer(run: tuple[tuple[Table, QuestionTexts], int, int, int]) -> Report:
    return _native.ask_shard(*run)


def _answer_exactly(request: tuple[Table, QuestionTexts]) -> Report:
    return _native.ask(request, (True, None), None, 0, 1)
