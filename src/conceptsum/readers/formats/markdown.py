"""Markdown: CommonMark with GitHub's tables, and front matter."""

import re

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.dates import iso_date
from conceptsum.readers.source import MEGABYTE, Source

SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")

MAX_BYTES = 20 * MEGABYTE

_TELLTALE = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*#{1,3} \w|^```\w*\r?$|^\| ?:?---+:? ?\|", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n((?:[\w#-].*\n)(?:.*\n){0,200}?)(?:\1|\.\.\.) *(?:\n|$)")
_FIELD = re.compile(r"^([\w-]+) *[:=] *(.*)$", re.MULTILINE)
# News wires write ``quotations'' so, and two of them would make a code span of all between.
_TEX_QUOTE = re.compile(r"(?<!`)``(?=\w[^`]{0,1000}'')")
# Common extensions that CommonMark would leave in the text: footnotes, the marks of call-outs, heading ids,
# task boxes and display formulas.
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,50}\]:.*(?:\n.+)*", re.MULTILINE)
_EXTENSIONS = re.compile(
    r"\[\^[^\]\s]{1,50}\]|^\[![A-Z]+\]\s*|^:::+ ?\w*|\s*:::+$| \{#[\w-]+\}$|^\[[ xX]\] |^\$\$.*\$\$$",
    re.DOTALL,
)


def recognizes(data: bytes) -> bool:
    return _TELLTALE.search(data, 0, 20_000) is not None and not data.startswith((b"%PDF", b"PK", b"<"))


def read(source: Source, notices: list[str]) -> list[Document]:
    from markdown_it import MarkdownIt

    from conceptsum.readers.markup import blocks_of, parse

    fields, text = _split_front_matter(re.sub(r"\r\n?", "\n", source.text(MAX_BYTES)))
    # The parser drops what lies deeper than maxNesting, whose default of 20 a list of ten levels reaches.
    renderer = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    blocks = blocks_of(
        parse(renderer.render(_TEX_QUOTE.sub(r"\\`\\`", _FOOTNOTE.sub("", text))), source.name)
    )
    paragraphs = [paragraph for block in blocks if (paragraph := _EXTENSIONS.sub("", block.text).strip())]
    if text.strip() and not paragraphs:
        raise InputError(f"{source.name} has no prose, only tables, code or links")
    heading = paragraphs[0] if paragraphs and blocks[0].element.tag == "h1" else None
    title, date = fields.get("title") or heading, iso_date(fields.get("date", ""))
    return [Document("\n\n".join(paragraphs), title, date, source.name)]


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The one-line fields of a YAML or TOML preamble, and the text after it."""
    match = _FRONT_MATTER.match(text)
    fields = _FIELD.findall(match[2]) if match else []
    if not match or not fields:
        return {}, text
    return {key.lower(): value.strip(" \"'>|") for key, value in fields}, text[match.end() :]
