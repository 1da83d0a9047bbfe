"""Reading and writing the user's files, so that a failure never leaves half of one."""

import errno
import os
import shutil
from pathlib import Path
from uuid import uuid4

from pairwright.exports.formats import MAX_MEGABYTES
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Refusal


class FileNotAccessible(Refusal):
    code = "file-not-accessible"
    message = "Cannot use {path}: {reason}. Check the name and the permissions."


class WouldOverwrite(Refusal):
    code = "would-overwrite"
    message = "An answer would replace the input {path}. Choose another place with --out."


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > MAX_MEGABYTES << 20
            data = b"" if too_large else file.read(MAX_MEGABYTES << 20)
            if too_large or file.read(1):
                raise LimitExceeded(limit=MAX_MEGABYTES, things="MB")
            return data
    except OSError as error:
        raise not_accessible(path, error) from None


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Readers see the old file or the new one. `durable` makes that hold across a power cut."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or device cannot be replaced.
            return
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):
            # Replacing a file asks only the folder's permission.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        draft = target.with_name(f".{uuid4().hex}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise not_accessible(path, error) from None


def not_accessible(path: Path, error: OSError) -> FileNotAccessible:
    return FileNotAccessible(path=printable(path), reason=error.strerror or type(error).__name__)


def printable(path: Path) -> str:
    """A path as text, even where its bytes are not in the locale's encoding."""
    return os.fsencode(path).decode(errors="replace")
