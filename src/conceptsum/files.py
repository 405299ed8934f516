"""Finding shipped files, and writing files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from conceptsum.errors import OutputError

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data"

PathName = str | os.PathLike[str]


def shipped(folder: str) -> Path:
    """Locate `kb` or `migrations`, which lie inside an installed package and at the top of a checkout."""
    checkout = PACKAGE.parent.parent
    return checkout / folder if PACKAGE.parent.name == "src" else PACKAGE / folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a new file's name; it takes the place of `path` only if the block succeeds."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    try:
        try:
            draft.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from error
