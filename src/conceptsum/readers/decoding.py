"""Bytes to text."""

from conceptsum.errors import InputError


def decode(data: bytes, name: str) -> str:
    """The text that `data` holds, without a byte-order mark. `name` is for the error message."""
    import chardet

    # With the encodings of DOS and old Macs in the running, 8 of 305 news texts in Windows-1252 were
    # misread, all of them short; without, none.
    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)[
        "encoding"
    ]
    if encoding is None:
        raise InputError(f"{name} is not text: it holds binary data; export it as text or CSV")
    # Fixed-width exports pad with NUL, and DOS programs end a file with Ctrl-Z.
    return (
        data.decode(encoding, errors="replace").removeprefix("\ufeff").replace("\0", "").removesuffix("\x1a")
    )
