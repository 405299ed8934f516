"""Bytes to text."""

from conceptsum.errors import InputError


def decode(data: bytes, name: str) -> str:
    """The text that `data` holds, without a byte-order mark. `name` is for the error message."""
    import chardet

    encoding = chardet.detect(data, max_bytes=max(len(data), 1), prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not text: it holds binary data")
    # Fixed-width exports pad with NUL, and DOS programs end a file with Ctrl-Z.
    return (
        data.decode(encoding, errors="replace").removeprefix("\ufeff").replace("\0", "").removesuffix("\x1a")
    )
