"""Markdown: CommonMark with GitHub's tables, and front matter."""

import html
import re

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.dates import iso_date
from conceptsum.readers.source import MEGABYTE, Source, unix_lines

SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")

MAX_BYTES = 20 * MEGABYTE

_TELLTALE = re.compile(r"\A\s*(?:#{1,3} \w|---\n[\w-]+: )|^```\w*$|^\|? ?:?---+:? ?\|", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n((?:[\w#-].*\n)(?:.*\n){0,200}?)(?:\1|\.\.\.) *(?:\n|$)")
_FIELD = re.compile(r"^([\w-]+) *[:=] *(.*)$", re.MULTILINE)
# News wires write ``quotations'' so, and two of them would make a code span of all between.
_TEX_QUOTE = re.compile(r"(?<!`)``(?=\w[^`]{0,1000}'')")
# Common extensions that CommonMark would leave in the text. Blocks: footnotes, Pandoc's simple and grid
# tables, and the imports of MDX. Marks: those of footnotes, call-outs and templates, heading ids, task boxes
# and display formulas.
_LINE = r"(?! *(?:```|~~~)).+"  # the fences of a listing must stay
_TABLE_RULE = r" *(?:-{3,}(?: +-{3,})+|\+(?:[-=:]{3,}\+)+) *(?=\n.)"
_BLOCKS = re.compile(
    rf"^(?:\[\^[^\]\s]{{1,50}}\]:.*|(?:{_LINE}\n)?{_TABLE_RULE})(?:\n{_LINE})*"
    r"|^import .{1,200} from [\"'][^\"'\n]+[\"'];?$|^!!! \w+.*",
    re.MULTILINE,
)
_MARKS = re.compile(
    r"\[\^[^\]\s]{1,50}\]|^\[![A-Z]+\]\s*|^:::+ ?\w*|\s*:::+$| \{#[\w-]+\}$|^\[[ xX]\] |^\$\$.*\$\$$"
    r"|\{%[^%]{0,300}%\}",
    re.DOTALL,
)
_INLINE_TAG = re.compile(
    r"<(?:!--|/?(?:a|abbr|b|br|cite|code|del|div|em|font|i|img|ins|kbd|mark|p|q|s|small|span|strong|sub|sup|tt|u)"
    r"[\s/>])",
    re.IGNORECASE,
)


def recognizes(source: Source) -> bool:
    return _TELLTALE.search(source.opening) is not None


def read(source: Source, notices: list[str]) -> list[Document]:
    from conceptsum.readers.markup import blocks_of, parse

    fields, text = _split_front_matter(unix_lines(source.text(MAX_BYTES)))
    blocks = blocks_of(parse(_to_html(text), source.name))
    paragraphs = [paragraph for block in blocks if (paragraph := _MARKS.sub("", block.text).strip())]
    if text.strip() and not paragraphs:
        raise InputError(f"{source.name} has no prose, only tables, code or links")
    heading = paragraphs[0] if paragraphs and blocks[0].element.tag == "h1" else None
    title, date = fields.get("title") or heading, iso_date(fields.get("date", ""))
    return [Document("\n\n".join(paragraphs), title, date, source.name)]


def _to_html(text: str) -> str:
    from markdown_it import MarkdownIt

    # The parser drops what lies deeper than maxNesting, whose default of 20 a list of ten levels reaches.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.add_render_rule("html_inline", lambda _, tokens, place, *rest: _tag_or_text(tokens[place].content))
    return parser.render(_TEX_QUOTE.sub(r"\\`\\`", _BLOCKS.sub("", text)))


def _tag_or_text(tag: str) -> str:
    """In a sentence, "<title>" and "List<String>" are words. As a tag, the first would hide all the rest."""
    return tag if _INLINE_TAG.match(tag) else html.escape(tag)


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The one-line fields of a YAML or TOML preamble, and the text after it."""
    match = _FRONT_MATTER.match(text)
    fields = _FIELD.findall(match[2]) if match else []
    if not match or not fields:
        return {}, text
    return {key.lower(): value.strip(" \"'>|") for key, value in fields}, text[match.end() :]
