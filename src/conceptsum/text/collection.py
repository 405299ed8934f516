"""The documents of one job, tokenized once into arrays that every later stage reads."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Bools, Floats, Hashes, Ints, marked, padded
from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.lexicon import get_lexicon
from conceptsum.text.language import Language
from conceptsum.text.paragraphs import is_finished, squash
from conceptsum.text.sentences import sentences
from conceptsum.text.tokens import fold, hash_words, split_tokens

MAX_CHARACTERS = 50_000_000
_SEPARATOR = "\n\n"


class Case:
    """How a token is written. A single capital letter is `TITLE`; "iPhone" and "McCain" are `MIXED`."""

    # Not an enum, whose members are slow to reach, and which NumPy compares as 64-bit numbers.
    LOWER, TITLE, UPPER, MIXED, DIGIT = range(5)


@dataclass(frozen=True)
class Vocabulary:
    """The distinct strings of a collection, in order of first appearance.

    A form is a token as written, a word is a folded form, and a gap is the text between two tokens.
    """

    forms: list[str]
    words: list[str]
    stems: list[str]
    gaps: list[str]
    word_of_form: Ints
    stem_of_word: Ints
    case_of_form: Ints
    is_stop_word: Bools

    @cached_property
    def word_places(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    @cached_property
    def stem_places(self) -> dict[str, int]:
        return dict(zip(self.stems, count()))

    @cached_property
    def word_hashes(self) -> Hashes:
        return hash_words(self.words)

    @cached_property
    def stem_hashes(self) -> Hashes:
        return hash_words(self.stems)


@dataclass(frozen=True)
class Tokens:
    """One entry a token. Offsets index `Collection.text`; `gap` is the gap before the token.

    `position` counts from the start of its sentence. `content` lists the tokens that are no stop words.
    """

    start: Ints
    end: Ints
    sentence: Ints
    position: Ints
    form: Ints
    word: Ints
    stem: Ints
    gap: Ints
    case: Ints
    is_capital: Bools
    is_stop: Bools
    content: Ints

    def __len__(self) -> int:
        return len(self.start)


@dataclass(frozen=True)
class Sentences:
    """One entry a sentence, in input order. Its tokens are `first` up to `stop`, and never none.

    Offsets index `Collection.text`. `texts` have single spaces, and `length` counts their words.
    """

    texts: list[str]
    start: Ints
    end: Ints
    first: Ints
    stop: Ints
    length: Ints
    document: Ints
    position: Ints
    opens_paragraph: Bools
    is_finished: Bools

    def __len__(self) -> int:
        return len(self.start)


@dataclass(frozen=True)
class Collection:
    """`text` is all the documents joined, and `offsets` says where each starts in it."""

    documents: Sequence[Document]
    language: Language
    text: str
    offsets: Ints
    vocabulary: Vocabulary
    tokens: Tokens
    sentences: Sentences

    @classmethod
    def of(cls, documents: Sequence[Document], language: Language, prefixes: bool = False) -> "Collection":
        """Tokenize documents. Datelines and list markers are left out unless `prefixes` is set."""
        sizes = np.array([len(document.text) + len(_SEPARATOR) for document in documents], np.int64)
        if sizes.sum() > MAX_CHARACTERS:
            raise InputError(
                f"the input has {sizes.sum():,} characters, past the limit of {MAX_CHARACTERS:,}; "
                "summarize it in parts"
            )
        offsets = sizes.cumsum() - sizes
        text = _SEPARATOR.join(document.text for document in documents)
        spans = (
            (index, *span)
            for index, document in enumerate(documents)
            for span in sentences(document.text, language, prefixes)
        )
        table = np.fromiter(chain.from_iterable(spans), np.int64).reshape(-1, 4)
        table[:, 1:3] += offsets[table[:, :1]]
        vocabulary, tokens, kept = _tokenize(text, table[:, 1], table[:, 2], language)
        return cls(
            documents, language, text, offsets, vocabulary, tokens, _describe(text, table[kept], tokens)
        )

    @cached_property
    def lexicon_rows(self) -> Ints:
        """Each stem's row in the language's lexicon, or -1."""
        return get_lexicon(self.language.code).hashes.find(self.vocabulary.stem_hashes)

    def is_word(self, words: frozenset[str]) -> Bools:
        """Which tokens spell one of these folded words."""
        places = self.vocabulary.word_places
        held = np.zeros(len(places), bool)
        for word in places.keys() & words:
            held[places[word]] = True
        return held[self.tokens.word]

    def follows(self, pattern: re.Pattern[str]) -> Bools:
        """Which tokens come after a gap in which the pattern is found."""
        return np.array([pattern.search(gap) is not None for gap in self.vocabulary.gaps], bool)[
            self.tokens.gap
        ]

    def per_sentence(self, values: NDArray[Any]) -> Floats:
        """Add up one value a token into one a sentence."""
        return np.add.reduceat(values.astype(float), self.sentences.first)


def intern(strings: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct strings in order of appearance, and each string's place among them."""
    seen: dict[str, int] = {}
    firsts = np.fromiter(map(seen.setdefault, strings, count()), np.int64)
    return list(seen), ((firsts == np.arange(len(firsts))).cumsum() - 1)[firsts]


def _case(form: str) -> int:
    if form[0].isdigit():
        return Case.DIGIT
    if form == form.lower():
        return Case.LOWER
    if form.istitle():
        return Case.TITLE
    return Case.UPPER if form.isupper() else Case.MIXED


def _tokenize(text: str, starts: Ints, ends: Ints, language: Language) -> tuple[Vocabulary, Tokens, Bools]:
    """Find the tokens that lie in the given spans, and say which spans hold any."""
    parts = split_tokens(text)
    edges = np.fromiter(map(len, parts), np.int64, len(parts)).cumsum()
    start, end = edges[:-1:2], edges[1::2]
    span = starts.searchsorted(start, "right") - 1
    inside = marked(start < padded(ends, 0)[span])
    span = span[inside]
    sizes = np.bincount(span, minlength=len(starts))
    kept = sizes > 0

    forms, form = intern(parts[1::2])
    gaps, gap = intern(parts[:-1:2])
    words, word_of_form = intern(map(str.lower if text.isascii() else fold, forms))
    stems, stem_of_word = intern(language.stem(words))
    cases = [Case.LOWER if form.islower() and form.isalpha() else _case(form) for form in forms]
    case_of_form = np.frombuffer(bytes(cases), np.int8)
    is_stop_word = np.fromiter(map(language.stop_words.__contains__, words), bool, len(words))

    form = form[inside]
    word, case = word_of_form[form], case_of_form[form]
    is_stop = is_stop_word[word]
    sentence = (kept.cumsum() - 1)[span]
    return (
        Vocabulary(forms, words, stems, gaps, word_of_form, stem_of_word, case_of_form, is_stop_word),
        Tokens(
            start=start[inside],
            end=end[inside],
            sentence=sentence,
            position=np.arange(len(span)) - (sizes.cumsum() - sizes)[span],
            form=form,
            word=word,
            stem=stem_of_word[word],
            gap=gap[inside],
            case=case,
            is_capital=(case != Case.LOWER) & (case != Case.DIGIT),
            is_stop=is_stop,
            content=marked(~is_stop),
        ),
        kept,
    )


def _describe(text: str, table: Ints, tokens: Tokens) -> Sentences:
    document, start, end, opens = table.T.copy()
    texts = [squash(text[a:b]) for a, b in zip(start.tolist(), end.tolist(), strict=True)]
    bounds = tokens.sentence.searchsorted(np.arange(len(texts) + 1))
    return Sentences(
        texts=texts,
        start=start,
        end=end,
        first=bounds[:-1],
        stop=bounds[1:],
        length=np.array([sentence.count(" ") + 1 for sentence in texts], np.int64),
        document=document,
        position=np.arange(len(texts)) - document.searchsorted(document),
        opens_paragraph=opens.astype(bool),
        is_finished=np.fromiter(map(is_finished, texts), bool, len(texts)),
    )
