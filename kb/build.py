"""Build the starter pack: `python kb/build.py`, with CONCEPTSUM_SHARED naming the data folder.

Counts come from the tables in `wikipedia/aliases`, which were counted over whole articles. The dump gives the
titles, the links, and the first paragraphs, of which only term vectors are kept.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from conceptsum.evaluation.linking import read_table, wikipedia_folder
from conceptsum.knowledge import Kind, Layer
from conceptsum.knowledge.codes import bare_title
from conceptsum.knowledge.traits import town_of, unaccented
from conceptsum.knowledge.writer import LayerWriter, write_layer
from conceptsum.store.dump import read_pages
from conceptsum.store.page import Page
from conceptsum.text.tokens import words_of

PACK = Path(__file__).with_name("starter.index")
MAX_BYTES = 25_000_000
MIN_INLINKS = 3
MIN_SHARE = 0.01  # of an anchor's links, for a sense to be kept

MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
# Dates, numbers and lists are linked often, and are the subject of no document.
NO_CONCEPT = re.compile(
    rf"[\d\W]+(?:s| BCE?| AD| \(number\))?$|(?:\d+ )?{MONTH}(?:,? \d+)*$|\d+s? in |1 E-?\d|Lists? of |As of "
    r"|\d+(?:st|nd|rd|th)[ -](?:century|millennium)|.*\(disambiguation\)$|.*\((?:surname|given name|name)\)$"
)
# Single seasons, episodes and songs make room for the rest unless many articles link to them.
MINOR = re.compile(
    r"\d{4}\b.*\b(?:season|team|Draft|[Ll]eague|election)|.*\b(?:song|album|episode|EP|season \d+)\)$"
)
MINOR_INLINKS = 8


class Source:
    """The slice of Wikipedia, with every title taken through the redirects."""

    def __init__(self, folder: Path, pages: Iterable[Page]) -> None:
        self.folder = folder
        self.redirects = {title: target for title, target, _ in read_table(folder, "redirects")}
        self.pages: dict[str, Page] = {}
        self.ambiguous: dict[str, Page] = {}
        for page in pages:
            if page.redirect:
                self.redirects.setdefault(page.title, page.redirect)
            elif page.disambiguation:
                self.ambiguous[page.title] = page
            elif (page.paragraph or page.links) and "(bold-name)" not in page.comment:
                self.pages[page.title] = page
        self._count()
        self.redirects |= dict(self._same_subjects())
        self._count()
        self.titles -= {title for title in self.titles - self.pages.keys() if self._is_avoided(title)}

    def _count(self) -> None:
        renamed = {self.resolve(title): page for title, page in self.pages.items()}
        self.pages = renamed | {
            title: page for title, page in self.pages.items() if title not in self.redirects
        }
        self.inlinks: Counter[str] = Counter()
        for title, count, _ in read_table(self.folder, "inlinks"):
            self.inlinks[self.resolve(title)] += int(count)
        self.anchors: dict[str, Counter[str]] = defaultdict(Counter)
        for anchor, title, count, _, _ in read_table(self.folder, "anchors"):
            self.anchors[anchor][self.resolve(title)] += int(count)
        self.titles = {title for title in self.pages.keys() | self.inlinks.keys() if self._is_concept(title)}

    def _same_subjects(self) -> Iterator[tuple[str, str]]:
        """Redirects that the slice lacks. Without them a subject's links are split between two titles."""
        pageless = self.titles - self.pages.keys()
        spellings = defaultdict(list)
        for title in sorted(self.titles):
            if not re.search("[+#!]", title):  # in one word, case tells "AIDS" from "Aids"
                plain = unaccented(title)
                spellings[
                    phrase if " " in (phrase := phrase_of(plain)) else plain, title.endswith(")")
                ].append(title)
        for titles in spellings.values():
            # Dashes and accents came with later editing.
            best = max(
                titles, key=lambda title: (title in self.pages, not title.isascii(), self.inlinks[title])
            )
            yield from ((title, best) for title in titles if title != best and title in pageless)
        for title in sorted(pageless):
            town = town_of(title)
            region = title.rpartition(", ")[2]
            if town in self.pages and region in self.pages[town].paragraph and self.anchors[town][title] > 2:
                yield title, town
            # Editors link a redirect, or link its target with the same words.
            senses = self.anchors.get(title, Counter())
            others = [(count, other) for other, count in senses.items() if other != title]
            count, other = max(others, default=(0, ""))
            dominant = count >= max(2, 0.3 * senses[title], 0.7 * sum(count for count, _ in others))
            longer = " " in title or title.isupper() or title == town_of(other)
            longer &= not other.endswith((")", " " + title))  # these are one sense of many
            if dominant and longer and other in self.titles and self.inlinks[other] > self.inlinks[title]:
                yield title, other

    def _is_avoided(self, title: str) -> bool:
        """A word that editors mostly link elsewhere is the title of a disambiguation page."""
        senses = self.anchors.get(title, Counter())
        return " " not in title and senses.total() >= 10 and senses[title] < senses.total() / 3

    def resolve(self, title: str) -> str:
        for _ in range(4):
            title = self.redirects.get(title, title)
        return title

    def _is_concept(self, title: str) -> bool:
        if NO_CONCEPT.match(title) or title in self.redirects:
            return False
        if MINOR.match(title):
            return self.inlinks[title] >= MINOR_INLINKS
        return title in self.pages or (self.inlinks[title] >= MIN_INLINKS and title not in self.ambiguous)


def phrase_of(text: str) -> str:
    return " ".join(words_of(text))


def add_aliases(layer: LayerWriter, source: Source) -> dict[str, Counter[str]]:
    """Add the anchors and their link probabilities. Returns each concept's anchors."""
    counts = {
        phrase: (int(linking), int(holding))
        for phrase, linking, holding in read_table(source.folder, "link-probability")
    }
    phrases = {phrase_of(bare_title(title)) for title in source.titles | source.redirects.keys()}
    known_as: dict[str, Counter[str]] = defaultdict(Counter)
    for anchor, senses in source.anchors.items():
        phrase = phrase_of(anchor)
        linking, holding = counts.get(phrase, (1, 1))
        if not any(map(str.isalpha, anchor)) or (linking < 0.01 * holding and phrase not in phrases):
            continue
        for title, count in senses.items():
            if title in source.titles and count >= MIN_SHARE * senses.total():
                layer.add_alias(anchor, title, count)
                known_as[title][anchor] = count
    phrases.update(phrase_of(anchor) for anchors in known_as.values() for anchor in anchors)
    for phrase, (linking, holding) in counts.items():
        # The pack also vouches that a frequent phrase is not worth a link, or an import would say that it is.
        if phrase in phrases or (holding >= 10 and linking < 0.04 * holding and not phrase.isdigit()):
            layer.add_phrase(phrase, linking, holding)
    return known_as


def best_aliases(title: str, anchors: Counter[str]) -> list[tuple[str, int]]:
    """The few other names that are worth the room to spell out."""
    own = bare_title(title).lower()
    others = [(text, count) for text, count in anchors.most_common() if text.lower() not in (own, own + "s")]
    return [(text, count) for text, count in others[:5] if count >= 4]


def best_links(source: Source, title: str, links: dict[str, dict[str, None]]) -> list[str]:
    """A page's links that say most about it: those that are returned, and those near its top."""
    ranked = sorted(
        enumerate(links[title]), key=lambda link: link[0] / (8 if title in links.get(link[1], ()) else 1)
    )
    return [target for _, target in ranked[: min(10 + source.inlinks[title], 48)]]


def build(source: Source, path: Path) -> None:
    links = {
        title: dict.fromkeys(t for target, _ in page.links if (t := source.resolve(target)) in source.titles)
        for title, page in source.pages.items()
    }
    with write_layer(path, kind=Kind.PACK, language="en", url_base="https://en.wikipedia.org/wiki/") as layer:
        known_as = add_aliases(layer, source)
        for title in sorted(source.titles):
            page, inlinks = source.pages.get(title), source.inlinks[title]
            layer.add_concept(
                title,
                page.paragraph if page else None,
                best_links(source, title, links) if page else (),
                inlinks,
                known_as=best_aliases(title, known_as[title]),
                terms_only=min(10 + inlinks, 32 if inlinks >= 40 else 24),
            )
        for title in sorted(source.redirects):
            if source.resolve(title) in source.titles:
                layer.add_redirect(title, source.resolve(title))
        for title, page in source.ambiguous.items():
            listed = {source.resolve(target) for target, _ in page.links} & source.titles
            layer.add_disambiguation(title, [t for t in listed if bare_title(title).lower() in t.lower()])


def main() -> None:
    folder = wikipedia_folder()
    pages = (page for part in sorted((folder / "dump").glob("*.bz2")) for page in read_pages(part))
    build(Source(folder, pages), PACK)
    print(f"{PACK}: {PACK.stat().st_size:,} bytes, {Layer.open(PACK).counts}")
    if PACK.stat().st_size > MAX_BYTES:
        sys.exit(f"the pack is larger than {MAX_BYTES:,} bytes")


if __name__ == "__main__":
    main()
