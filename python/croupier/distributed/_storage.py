"""Files that fsspec can open on any worker."""

import glob
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any

import fsspec
from fsspec.implementations.local import LocalFileSystem
from fsspec.implementations.memory import MemoryFileSystem

from croupier._arrays import refuse_mapping

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class File:
    name: str
    system: Any
    path: str

    @staticmethod
    def at(url: Path, storage_options: dict[str, Any]) -> "File":
        return File(os.fspath(url), *fsspec.core.url_to_fs(os.fspath(url), **storage_options))

    @property
    def is_local(self) -> bool:
        return type(self.system) is LocalFileSystem

    def child(self, name: str) -> "File":
        return File(f"{self.name.rstrip('/')}/{name}", self.system, f"{self.path.rstrip('/')}/{name}")

    def matches(self) -> list["File"]:
        """Itself, or if it is a glob, the files that it matches."""
        if not glob.has_magic(self.path) or self.system.exists(self.path):
            return [self]
        found = self.system.glob(self._pattern(), detail=True)
        if paths := sorted(path for path, details in found.items() if details["type"] != "directory"):
            return [File(path, self.system, path) for path in paths]
        raise FileNotFoundError(f"no file matches {self.name}")

    def _pattern(self) -> str:
        """A folder that exists, such as ``run[1]``, stands for itself."""
        folder = self.path
        while glob.has_magic(folder := folder.rpartition("/")[0]):
            if self.system.isdir(folder):
                return glob.escape(folder) + self.path.removeprefix(folder)
        return self.path

    def open(self) -> IO[bytes]:
        # All who open a file in memory are given one stream, and would move each other's place in it.
        if isinstance(self.system, MemoryFileSystem):
            return io.BytesIO(self.system.cat_file(self.path))
        # fsspec seeks in a local file as it opens it, which a pipe refuses.
        return open(self.path, "rb") if self.is_local else self.system.open(self.path, "rb")

    @property
    def _partial(self) -> str:
        # The name is fixed, so a task that runs again replaces what a dead worker left.
        return f"{self.path}.partial"

    @contextmanager
    def written_whole(self) -> Iterator[IO[bytes]]:
        with self.system.open(self._partial, "wb") as out:
            yield out
        self._put_in_place()

    def _put_in_place(self) -> None:
        if self.is_local:
            return os.replace(self._partial, self.path)
        # fsspec's own `mv` expands globs. A system that cannot copy has an `mv` that only renames.
        if glob.has_magic(self.path):
            with suppress(NotImplementedError):
                self.system.cp_file(self._partial, self.path)
                self.system.rm_file(self._partial)
                return
        self.system.mv(self._partial, self.path)

    def remove(self) -> None:
        """Whether it was written whole, in part or not at all."""
        for path in (self._partial, self.path):
            with suppress(FileNotFoundError):
                self.system.rm_file(path)


def matching(paths: Path | Iterable[Path], storage_options: dict[str, Any], job: str) -> list[File]:
    refuse_mapping(paths, "paths")
    urls = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not urls:
        raise ValueError(f"paths is empty, so there is nothing to {job}")
    return [file for url in urls for file in File.at(url, storage_options).matches()]
