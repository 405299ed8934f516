"""What conceptsum knows of a language: spaCy's stop words and abbreviations, and Snowball's stemmer.

Importing spaCy takes longer than a whole summary, so its tables for the commonest languages are kept in
`data/languages.json`. `python -m conceptsum.text.language` writes that file again.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import Stemmer

from conceptsum.errors import OptionError
from conceptsum.files import DATA
from conceptsum.text.tokens import words_of

TABLES = DATA / "languages.json"
NAMES = {
    "en": "English", "de": "German", "fr": "French", "es": "Spanish", "ru": "Russian",
    "it": "Italian", "pt": "Portuguese", "nl": "Dutch", "sv": "Swedish", "da": "Danish",
    "fi": "Finnish", "hu": "Hungarian", "ro": "Romanian", "tr": "Turkish", "el": "Greek",
    "ca": "Catalan", "id": "Indonesian", "lt": "Lithuanian",
}  # fmt: skip
PRECOMPUTED = ("en", "de", "fr", "es", "ru", "it", "pt", "nl")

Table = dict[str, list[str]]


@dataclass(frozen=True)
class Language:
    """`abbreviations` holds the tokens, as written, after which a full stop need not end a sentence."""

    code: str
    stop_words: frozenset[str]
    abbreviations: frozenset[str]

    def stem(self, words: Iterable[str]) -> list[str]:
        """Stem folded words."""
        # A stemmer is not thread-safe, and a new one without a cache costs microseconds.
        return Stemmer.Stemmer(self.code, 0).stemWords(words)

    def terms(self, text: str) -> list[str]:
        """The stems of a text's content words."""
        return self.stem([word for word in words_of(text) if word not in self.stop_words])


def table_from_spacy(code: str) -> Table:
    """Read a language's stop words, and the abbreviations that its tokenizer keeps whole."""
    from spacy.util import get_lang_class

    defaults = get_lang_class(code).Defaults
    kept_whole = [text for text, parts in defaults.tokenizer_exceptions.items() if len(parts) == 1]
    return {
        "stop_words": sorted({word for entry in defaults.stop_words for word in words_of(entry)}),
        "abbreviations": sorted(text[:-1] for text in kept_whole if text[-1] == "." and text[:-1].isalpha()),
    }


@cache
def _precomputed() -> dict[str, Table]:
    return json.loads(TABLES.read_bytes())


@cache
def get_language(name: str) -> Language:
    """The language with this ISO 639-1 code, locale or English name."""
    plain = str(name).lower().replace("_", "-").partition("-")[0]
    code = next((code for code, english in NAMES.items() if plain in (code, english.lower())), None)
    if code is None:
        raise OptionError(f"--language {name!r} is not supported; choose from {', '.join(NAMES)}")
    table = _precomputed().get(code) or table_from_spacy(code)
    return Language(code, frozenset(table["stop_words"]), frozenset(table["abbreviations"]))


if __name__ == "__main__":
    tables = {code: table_from_spacy(code) for code in PRECOMPUTED}
    TABLES.write_text(json.dumps(tables, ensure_ascii=False) + "\n", encoding="utf-8")
