"""Hand histories too many for one machine."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from distributed import Client, get_client

from croupier import _native
from croupier._reports import Report
from croupier._settle import Message, Request, wanted, warn
from croupier._tables import whole
from croupier.distributed._storage import File, Path, matching
from croupier.distributed._tasks import tasks

# What the engine calls a stream.
UNNAMED = "<input>"


class Listed(NamedTuple):
    file: File
    was_found: bool
    size: int


def settle(
    paths: Path | Iterable[Path],
    *,
    ev: bool = False,
    verify: bool = False,
    summary: bool = False,
    by: Literal["player"] | None = None,
    player: str | None = None,
    acpc_game: Path | None = None,
    on_error: Literal["stop", "skip"] = "stop",
    bytes_per_task: float = 16 << 20,
    storage_options: dict[str, Any] | None = None,
    client: Client | None = None,
) -> dict[str, Any]:
    """As :func:`croupier.settle`, over files, folders, globs or fsspec URLs that every worker can open.

    A task takes whole files, until they come to ``bytes_per_task``. ``acpc_game`` need only open here.
    """
    request = Request(wanted(verify, summary, by, player), player, ev, acpc_game, on_error, 1)
    # Reading nothing checks the request before any task is sent, and gives each column.
    parts = [_native.settle([], request, False)[0] or {}]
    if acpc_game is not None:
        with open(acpc_game, "rb") as definition:
            request = request._replace(acpc_game=definition.read())
    files = [found for file in matching(paths, storage_options or {}, "settle") for found in _listed(file)]
    batches = list(_batches(files, whole("bytes_per_task", bytes_per_task, 1)))
    with tasks(client or get_client(), _settle_files, batches, request=request) as results:
        done = list(results)
    warn(message for _, messages in done for message in messages)
    parts += [part for part, _ in done if part]
    return _native.player_columns(parts, ev) if request.wanted == "players" else _joined(parts, request)


def _listed(file: File) -> list[Listed]:
    """Itself, or if it is a folder, every file in it and below it in order of name."""
    if not file.system.isdir(file.path):
        return [Listed(file, False, file.system.size(file.path) or 0)]
    found = file.system.find(file.path, detail=True)
    in_order = sorted(found, key=lambda path: os.fsencode(path).split(b"/"))
    below = file.path.rstrip("/") + "/"
    return [Listed(file.child(path.removeprefix(below)), True, found[path]["size"] or 0) for path in in_order]


def _batches(files: list[Listed], size: int) -> Iterator[list[Listed]]:
    start, held = 0, 0
    for end, listed in enumerate(files, 1):
        held += listed.size
        if held >= size or end == len(files):
            yield files[start:end]
            start, held = end, 0


def _settle_files(files: list[Listed], request: Request) -> tuple[Report, list[Message]]:
    parts, said = [], list[Message]()
    for file, was_found, _ in files:
        with file.open() as stream:
            try:
                part, messages = _native.settle([stream], request, was_found)
            except ValueError as error:
                raise ValueError(str(error).replace(UNNAMED, file.name, 1)) from None
            except OSError as error:
                raise OSError(f"{file.name}: {error}") from error
        said += [(file.name, line, words, is_bad_line) for _, line, words, is_bad_line in messages]
        if part is not None:
            parts.append(part | {"file": [file.name] * len(part["file"])} if "file" in part else part)
    return _joined(parts, request) if parts else {}, said


def _joined(parts: list[Report], request: Request) -> Report:
    if request.wanted == "players":
        return _native.join_accounts(parts)
    if request.wanted == "summary":
        return {name: sum(part[name] for part in parts) for name in parts[0]}
    return {name: [cell for part in parts for cell in part[name]] for name in parts[0]}
