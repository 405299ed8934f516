"""Turning wikitext into plain text.

A full parser reads under 2 MB a second, which is most of a day for English Wikipedia. These patterns do not
backtrack, and nest to a fixed depth, so broken markup costs linear time too.
"""

import calendar
import html
import re

from conceptsum.store.page import Site


def _nested(opening: str, closing: str, depth: int) -> str:
    """A pattern for a pair of two-character delimiters that may hold more such pairs."""
    start, end = re.escape(opening), re.escape(closing)
    plain = f"[^{re.escape(opening[0] + closing[0])}]++"
    lone = f"(?!{start}|{end})[\\s\\S]"
    pattern = f"{start}(?:{plain}|{lone})*+{end}"
    for _ in range(depth):
        pattern = f"{start}(?:{plain}|{pattern}|{lone})*+{end}"
    return pattern


_HIDDEN_TAGS = (
    "ref|references|math|chem|ce|gallery|imagemap|timeline|score|hiero|table|source|syntaxhighlight|pre"
    "|includeonly|templatedata|graph|mapframe|inputbox|style|script"
)
COMMENT = r"<!--(?s:.*?)(?:-->|\Z)"
# An unclosed tag hides the rest of the page, as an unclosed comment does.
_HIDDEN = rf"{COMMENT}|<(?i:(?P<tag>{_HIDDEN_TAGS})\b(?:[^<>]*?/\s*>|[^<>]*+>(?s:.*?)(?:</(?P=tag)\s*>|\Z)))"
HIDDEN = re.compile(_HIDDEN)
TEMPLATE = re.compile(_nested("{{", "}}", 8))
_BRACKETS = re.compile(_nested("[[", "]]", 2))
_TABLE_EDGE = re.compile(r"^[ \t:]*(?:(\{\|)|\|\}(?!\}))", re.MULTILINE)
_SIMPLE_LINK = re.compile(r"\[\[(?:[^\[\]|:]*+\|)?([^\[\]|:]*+)\]\]")
_EXTERNAL = re.compile(r"\[(?:https?:|ftp:|mailto:)?//[^\s\[\]]*+ *([^\[\]\n]*+)\]")
_BREAK = re.compile(r"</?(?:br|p|div|li|blockquote|center)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+(?:\s[^<>]*+)?/?>")
_QUOTES = re.compile(r"''(?:'''|')?(?!')")
_ITALIC_OWNER = re.compile(r"''(?<!''')([^'\n]++)'''(?=s\b)")  # as in a ship's name
_LEFT_OVER = re.compile(r"\[\[+|\]\]+|\{\{+|\}\}+|__[A-Z]+__|''+|[\u00ad\u200b\u200e\u200f\ufeff]")
_ARGUMENT = re.compile(r"\|((?:\[\[[^\[\]]*+\]\]|[^|])*+)")
_NAME = re.compile(r"\{\{\s*+([^|{}:]*+)")
_NAMED = re.compile(r"\s*[\w -]+=")

# Templates that stand for words of a sentence. Any other is a box, a note or a citation, and is dropped.
_SYMBOLS = {
    "ndash": "–", "en dash": "–", "mdash": "—", "em dash": "—", "snd": " – ", "spnd": " – ", "snds": " – ",
    "spaced ndash": " – ", "spaced en dash": " – ", "nbsp": " ", "'": "’", "'s": "’s", "·": " · ", "=": "=",
}  # fmt: skip
_FIRST_ARGUMENT = frozenset({
    "nowrap", "nobr", "small", "big", "sic", "abbr", "nihongo", "math", "mvar", "smallcaps", "sc", "em",
    "strong", "ill", "interlanguage link", "linktext", "flag", "val", "formatnum", "not a typo", "sup", "sub",
    "large", "nq", "nastaliq",
})  # fmt: skip
_LAST_ARGUMENT = frozenset({"lang", "langx", "transl", "transliteration", "script", "langue"})
_PREFIXED = {"circa": "c.", "c.": "c.", "as of": "As of", "uss": "USS", "hms": "HMS", "ss": "SS"}
_DATES = frozenset({"birth date", "death date", "start date", "birth date and age", "death date and age"})
_JOINED = {"chem": "", "frac": "/", "sfrac": "/", "date": " ", "date de naissance": " ", "date de décès": " "}
_OLD_STYLE = "oldstyledate"  # a day, its year, and the day by the Julian calendar
_MEASURES = frozenset({"convert", "cvt", "unité", "nombre"})
_RANGES = frozenset({"-", "–", "to", "and", "or", "by", "x"})
_SPOKEN = {*_FIRST_ARGUMENT, *_LAST_ARGUMENT, *_PREFIXED, *_DATES, *_JOINED, *_MEASURES, _OLD_STYLE}


def _date(parts: list[str]) -> str:
    months = {f"{number:02}": name for number, name in enumerate(calendar.month_name)}
    if len(parts) < 3 or parts[1].zfill(2) not in months:
        return parts[0]
    return f"{parts[2].lstrip('0')} {months[parts[1].zfill(2)]} {parts[0]}"


def _template_text(match: re.Match[str]) -> str:
    heading = _NAME.match(match[0])
    name = heading[1].strip().lower() if heading else ""
    if name not in _SPOKEN and not name.startswith("lang-"):
        return _SYMBOLS.get(name, "")
    inside = TEMPLATE.sub(_template_text, match[0][2:-2])
    if name == "formatnum":
        return inside.partition(":")[2].partition("|")[0]
    parts = [part.strip().removeprefix("1=") for part in _ARGUMENT.findall(inside)]
    parts = [part for part in parts if part and not _NAMED.match(part)]
    if not parts:
        return _PREFIXED.get(name, "")
    if name in _MEASURES:
        return " ".join(parts[: 4 if parts[1:] and parts[1] in _RANGES else 2])
    if name in _PREFIXED:
        return f"{_PREFIXED[name]} {parts[0]}"
    if name in _JOINED:
        return _JOINED[name].join(parts)
    if name == _OLD_STYLE:
        return " ".join(parts[:2])
    if name in _DATES:
        return _date(parts)
    return parts[-1] if name in _LAST_ARGUMENT else parts[0]


def _without_tables(text: str) -> str:
    kept, depth, position = [], 0, 0
    for edge in _TABLE_EDGE.finditer(text):
        if not depth:
            kept.append(text[position : edge.start()])
        depth = depth + 1 if edge[1] else max(depth - 1, 0)
        position = edge.end()
    return "\n".join(kept if depth else [*kept, text[position:]])


def _link_text(match: re.Match[str], site: Site) -> str:
    target, _, anchor = match[0][2:-2].partition("|")
    prefix = target.partition(":")[0].strip().lower()
    # A link to a sister project shows in the sentence; a picture, a category or a translation does not.
    if site.is_article(target) or prefix in ("", "w", "s", "wikt", "wiktionary", "wikisource"):
        return anchor or target.lstrip(":")
    return ""


def without_blocks(wikitext: str, site: Site) -> str:
    """Drop comments, notes, boxes, tables and pictures, and put each link's text in its place."""
    text = TEMPLATE.sub(_template_text, HIDDEN.sub("", wikitext))
    if "{|" in text:
        text = _without_tables(text)
    text = "".join(_SIMPLE_LINK.split(text))
    return _BRACKETS.sub(lambda match: _link_text(match, site), text)


def _without_tags(text: str) -> str:
    if "//" in text:
        text = _EXTERNAL.sub(r"\1", text)
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub(" ", text))
    return html.unescape(_QUOTES.sub("", _ITALIC_OWNER.sub(r"\1'", text)))


def plain(text: str) -> str:
    """One line without the markup that `without_blocks` leaves."""
    return " ".join(_LEFT_OVER.sub("", _without_tags(text)).split())


def running_text(wikitext: str, site: Site) -> str:
    """The words that a reader sees. Punctuation of the markup may be left among them."""
    return _without_tags(without_blocks(wikitext, site))


def without_markup(wikitext: str, site: Site) -> str:
    """The words that a reader sees, on one line."""
    return plain(without_blocks(wikitext, site))
