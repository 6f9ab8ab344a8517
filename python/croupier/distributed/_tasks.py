"""Tasks that end with the call that sent them."""

import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from distributed import Client, Future

T = TypeVar("T")

# Dask forgets a cancelled task even while it runs, so each worker keeps its own account of the batches.
_running: list[str] = []
_abandoned: set[str] = set()


@contextmanager
def tasks(
    client: Client, work: Callable[..., T], *arguments: Sequence[Any], wait: bool = False, **keywords: Any
) -> Iterator[Iterator[T]]:
    """The results of ``work`` for each of the arguments, in order.

    Any exception cancels the tasks that have not begun, and with ``wait``, waits for those that have.
    """
    batch = uuid.uuid4().hex
    futures: list[Future[T]] = []
    try:
        key = f"{work.__name__.strip('_')}-{batch}"
        futures = client.map(_attempt, *arguments, key=key, pure=False, batch=batch, work=work, **keywords)
        yield (future.result() for future in futures)
    except BaseException:
        client.cancel(futures)
        while wait and any(client.run(_abandon, batch, on_error="ignore").values()):
            time.sleep(0.05)
        raise


def _attempt(*arguments: Any, batch: str, work: Callable[..., T], **keywords: Any) -> T:
    # In this order, a task that `_abandon` does not see running is sure to see the batch abandoned.
    _running.append(batch)
    try:
        if batch in _abandoned:
            raise RuntimeError("the run was abandoned")
        return work(*arguments, **keywords)
    finally:
        _running.remove(batch)


def _abandon(batch: str) -> bool:
    """Lets no more of a batch's tasks begin on this worker, and tells whether any still runs."""
    _abandoned.add(batch)
    return batch in _running
