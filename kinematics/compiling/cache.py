"""The files that hold a kernel's machine code: where they are, who may write them now, and when they are removed."""

import fcntl
import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from platformdirs import user_cache_path

from stickstage.kinematics.compiling import kernels

PACKAGE_FOLDER = Path(__file__).resolve().parent / "__pycache__"
KEPT_VERSIONS = 12  # of each kernel in a folder, for those who switch between branches or environments

# Whoever holds a lock for longer has probably been suspended. Two that compile at once only waste time.
LOCK_PATIENCE_S = 600
LOCK_POLL_S = 0.1


def folders() -> list[Path]:
    """In order of preference. The package's own may be read-only, and may have been filled by whoever installed it."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return [*([Path(chosen)] if chosen else []), PACKAGE_FOLDER, user_cache_path("stickstage") / "compiled"]


@dataclass(frozen=True)
class CacheEntry:
    """One version of one kernel. numba names its files KERNEL-DIGEST.*, and replaces each in one step."""

    kernel: str
    digest: str

    def holders(self) -> list[Path]:
        """The folders that have both its index and its code."""
        return [folder for folder in folders() if {".nbi", ".nbc"} <= {file.suffix for file in self._files(folder)}]

    @contextmanager
    def locked(self) -> Iterator[Path | None]:
        """Waits for any other process that is compiling it. Gives the first folder that can be written to, if any."""
        with kernels.while_compiling(), ExitStack() as files:
            for folder in folders():
                try:
                    folder.mkdir(parents=True, exist_ok=True)
                    lock = files.enter_context((folder / f"{self.kernel}-{self.digest}.lock").open("ab"))
                except OSError:
                    continue
                _acquire(lock)
                yield folder
                return
            yield None

    def mark_used(self, folder: Path) -> None:
        with suppress(OSError):
            for file in self._files(folder):
                os.utime(file)

    def discard(self, folder: Path) -> None:
        """Removes what an earlier writer has left of it."""
        _remove([file for file in self._files(folder) if file.suffix != ".lock"])

    def evict_others(self, folder: Path) -> None:
        """Removes all but the most recently used versions of its kernel."""
        versions: dict[str, list[Path]] = defaultdict(list)
        for file in folder.glob(f"{self.kernel}-*"):
            versions[file.name.removeprefix(self.kernel).partition(".")[0]].append(file)
        with suppress(OSError):  # another process is at it too
            newest_first = sorted(versions.values(), key=lambda files: -max(file.stat().st_mtime for file in files))
            for files in newest_first[KEPT_VERSIONS:]:
                _remove(files)

    def _files(self, folder: Path) -> list[Path]:
        try:
            return list(folder.glob(f"{self.kernel}-{self.digest}.*"))
        except OSError:
            return []


def _acquire(lock: IO[bytes]) -> None:
    """The system releases it when the file is closed, however its process ends."""
    deadline = time.monotonic() + LOCK_PATIENCE_S
    with suppress(OSError):  # a file system that has no locks
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            time.sleep(LOCK_POLL_S)


def _remove(files: list[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
