"""Bytes to text."""

from conceptsum.errors import InputError

# Code pages that chardet can prefer to Windows-1252 on a line or two, and the languages that need them.
# With them in the running, 7 of 1,405 English texts were misread ("£5" as "Ł5"); without, 1.
_RIVALS = {"cp1250": ("hu", "ro"), "cp1257": ("lt",), "cp1258": (), "cp874": (), "tis-620": (), "koi8-u": ()}


def decode(data: bytes, name: str, language: str) -> str:
    """The text that `data` holds, without a byte-order mark. `name` is for the error message."""
    import chardet

    encoding = chardet.detect(
        data,
        # With the encodings of DOS and old Macs, 8 of 305 news texts in Windows-1252 were misread.
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=[rival for rival, languages in _RIVALS.items() if language not in languages],
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not text: it holds binary data; export it as text or CSV")
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    # Fixed-width exports pad with NUL, and DOS programs end a file with Ctrl-Z.
    return text.replace("\0", "").removesuffix("\x1a")
