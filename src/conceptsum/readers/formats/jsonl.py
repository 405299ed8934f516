"""JSON Lines, and JSON that holds one list of records: a document a record."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.rows import is_text_name, to_documents
from conceptsum.readers.source import Source, check_rows, unix_lines

SUFFIXES = (".jsonl", ".ndjson", ".json")

MAX_DEPTH = 5  # of the fields that can be chosen; deeper ones are passed over
MAX_FIELDS = 200  # the commonest are kept

_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')


def recognizes(source: Source) -> bool:
    return _OPENING.match(source.opening) is not None


def read(source: Source, notices: list[str]) -> list[Document]:
    try:
        parsed = _records(source, notices)
    except RecursionError as error:
        raise InputError(f"{source.name} is nested too deeply to be read as JSON") from error
    check_rows(source.name, len(parsed))
    if parsed and all(isinstance(r, dict) and isinstance(r.get("documents"), list) for _, r in parsed):
        raise InputError(f"{source.name} holds clusters of documents; summarize it with `conceptsum batch`")
    spellings: dict[str, str] = {}  # "Text" and "text" are one field, named as it first came
    records = [
        (number, {spellings.setdefault(name.lower(), name): text for name, text in _fields(record, "", 0)})
        for number, record in parsed
    ]
    counts = Counter(name for _, fields in records for name in fields)
    if not counts:
        raise InputError(f"{source.name} has no records with text")
    header = [name for name, _ in counts.most_common(MAX_FIELDS)]
    check_rows(source.name, len(records), len(header))
    rows = [(number, [fields.get(name, "") for name in header]) for number, fields in records]
    return to_documents(source, header, rows, notices)


def _records(source: Source, notices: list[str]) -> list[tuple[int, object]]:
    """Records by line number or, for a list, by their place in it."""
    text = source.text()
    try:
        return list(enumerate(_listed(json.loads(text, strict=False)), 1))
    except ValueError as error:
        whole_error = error
    check_rows(source.name, text.count("\n"))
    records, broken = [], []
    # Not splitlines: a JSON string may hold the other characters at which it splits.
    for number, line in enumerate(unix_lines(text).split("\n"), 1):
        try:
            if line.strip():
                records.append((number, json.loads(line, strict=False)))
        except ValueError:
            broken.append(number)
    if len(broken) > len(records):
        raise InputError(f"{source.name} is not valid JSON: {whole_error}")
    if broken:
        notices.append(
            f"skipped: {len(broken):,} of the lines of {source.name}, first line {broken[0]}, "
            "for not being valid JSON"
        )
    return records


def _listed(value: object) -> list[object]:
    """The records of a whole file, which an export may wrap, as in {"count": 2, "tickets": [...]}."""
    bulk = value
    for _ in range(MAX_DEPTH):
        if isinstance(bulk, dict) and not any(
            is_text_name(k) and isinstance(v, str) for k, v in bulk.items()
        ):
            bulk = max(bulk.values(), key=lambda inner: len(str(inner)), default=None)
    return bulk if isinstance(bulk, list) else [value]


def _fields(value: object, name: str, depth: int) -> Iterator[tuple[str, str]]:
    """The strings and numbers of a record. Those of inner objects get names such as "fields.body"."""
    if isinstance(value, dict) and depth < MAX_DEPTH:
        for key, inner in value.items():
            yield from _fields(inner, f"{name}.{key}" if name else key, depth + 1)
    elif isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield name or "text", "\n\n".join(value)
    elif isinstance(value, str | int | float) and not isinstance(value, bool):
        yield name or "text", str(value).strip()
