"""The records of an unfinished run, kept in `OUTPUT.partial/` so that it can go on."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from app_coqe.terminal import notify


@dataclass(frozen=True)
class Journal:
    folder: Path

    @property
    def records(self) -> Path:
        return self.folder / "records"

    @property
    def draft(self) -> Path:
        """Where the records are turned into another format."""
        return self.folder / "draft"

    @property
    def _identity(self) -> Path:
        return self.folder / "run.json"

    @property
    def has_records(self) -> bool:
        return self.records.exists() and self.records.stat().st_size > 0

    def begin(self, identity: dict, overwrite: bool) -> None:
        """Keep the earlier records only if this run would make the same ones."""
        wanted = json.dumps(identity, default=str)
        if self.has_records:
            before, now = json.loads(self._identity.read_bytes()), json.loads(wanted)
            changed = " and ".join(key for key in now | before if before.get(key) != now.get(key))
            if not changed:
                return
            if not overwrite:
                raise ValueError(
                    f"cannot resume the run in {self.folder}, because the {changed} changed; "
                    "run it as before, or start again with --overwrite"
                )
            notify(f"Starting again, because the {changed} changed.")
        self.records.write_bytes(b"")
        self._identity.write_text(wanted)

    def recover(self, sizes: Iterable[int]) -> Iterator[list[dict]]:
        """Yield the chunks that were written whole, and cut off what follows them."""
        end = 0
        with self.records.open("rb+") as file:
            with suppress(ValueError):  # half a line, or zeros after a power cut
                for size in sizes:
                    lines = list(islice(file, size))
                    if len(lines) < size or not lines[-1].endswith(b"\n"):
                        break
                    yield [json.loads(line) for line in lines]
                    end += sum(map(len, lines))
            file.truncate(end)

    def discard(self) -> None:
        for path in (self.records, self.draft, self._identity):
            path.unlink(missing_ok=True)


@contextmanager
def open_journal(output: Path) -> Iterator[Journal]:
    """Hold the output's journal, and remove it if the block ends well."""
    from filelock import FileLock, Timeout

    target = output.resolve()
    journal = Journal(target.with_name(f"{target.name}.partial"))
    journal.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(journal.folder / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise OSError(f"another run is writing {output}") from None
    try:
        yield journal
        journal.discard()
    except (KeyboardInterrupt, OSError):
        if journal.has_records:
            notify("Stopped. The same command goes on from here.")
        raise
    finally:
        lock.release()
        if not journal.has_records:
            journal.discard()
            with suppress(OSError):
                Path(lock.lock_file).unlink(missing_ok=True)
                journal.folder.rmdir()
