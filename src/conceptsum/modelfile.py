"""The model file: named arrays in a NumPy archive, which can run no code."""

import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptsum.errors import ModelError
from conceptsum.files import DATA, replacing

FORMAT = 1
MAX_BYTES = 1 << 30

Model = dict[str, NDArray[Any]]


def save_model(path: Path, method: str, model: Model) -> None:
    """Write a model, with its format version and the method that it belongs to."""
    arrays: dict[str, Any] = {"format": np.array(FORMAT), "method": np.array(method), **model}
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def load_model(path: Path, method: str) -> Model:
    """Read a model that `save_model` wrote for `method`."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            if archive.zip and sum(entry.file_size for entry in archive.zip.infolist()) > MAX_BYTES:
                raise ModelError(f"{path} unpacks to more than 1 GiB, the limit for a model")
            model = dict(archive)
        version, owner = int(model.pop("format")), str(model.pop("method"))
    except OSError as error:
        raise ModelError(f"cannot read the model {path}: {error.strerror or error}") from error
    except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelError(f"{path} is not a conceptsum model, or is damaged; train it again") from error
    if version > FORMAT:
        raise ModelError(f"{path} has model format {version}, newer than {FORMAT}; upgrade conceptsum")
    if owner != method:
        raise ModelError(f"{path} was trained for the method {owner!r}, not {method!r}")
    return model


@cache
def shipped_model(name: str) -> Model:
    """A model that comes with the package."""
    return load_model(DATA / f"{name}.npz", name)
