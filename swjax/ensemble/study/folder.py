"""Writing in a folder so that neither a crash nor a second writer can harm it."""

import contextlib
import os
import uuid
from collections.abc import Iterator
from pathlib import Path

import filelock

from swjax.scenario.errors import InputError

# Readers of Parquet pass over names that start with a dot or an underscore.
_LOCK, _DRAFTS = ".lock", ".*.swjax-draft"


def write_whole(path: Path, content: bytes) -> None:
    """The file appears only once all of it is on the disk."""
    draft = path.with_name(_DRAFTS.replace("*", uuid.uuid4().hex))
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Hold the folder, making it if need be. The system lets go of it if this process dies."""
    lock = filelock.FileLock(folder / _LOCK, blocking=False, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            f"{folder}: another swjax is writing here; wait for it, or stop it and then resume"
        ) from None
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be written ({error.strerror}); check the path"
        ) from None
    try:
        for draft in folder.glob(_DRAFTS):
            draft.unlink()
        yield
    finally:
        lock.release()
