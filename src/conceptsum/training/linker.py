"""Training the linker: `python -m conceptsum.training.linker`, with CONCEPTSUM_SHARED set.

The model has two parts. A table of English words says which are usually in lower case and which are first
names. A small network scores the senses of a phrase; it learns from the links that Wikipedia's editors put in
their articles and their summaries of current events, looked up in the starter pack.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from conceptsum.arrays import Bools, Floats, Hashes, Ints, find, maxima
from conceptsum.corpus import read_corpus
from conceptsum.document import Document
from conceptsum.evaluation.linking import Annotated, read_annotated, wikipedia_folder
from conceptsum.files import DATA
from conceptsum.knowledge import Knowledge, codes, starter_pack
from conceptsum.knowledge.stack import Senses
from conceptsum.knowledge.traits import traits_of
from conceptsum.linking.candidates import describe_candidates
from conceptsum.linking.reading import Reading, read_mentions
from conceptsum.linking.spotting import Phrases
from conceptsum.linking.words import EVERYDAY
from conceptsum.modelfile import Model, save_model
from conceptsum.store.dump import read_pages
from conceptsum.store.page import Page
from conceptsum.text.collection import Collection
from conceptsum.text.language import get_language
from conceptsum.text.tokens import fold, hash_words

PROSE = ("neus-train", "wcep-single-train", "squality-train")
# A word after a lower-case word or a comma is inside a sentence, so its case is the writer's choice.
INSIDE = re.compile(r"(?<=[a-z,] )[^\W\d_]+")
ITEMS_IN_A_STORY = 14
BATCH = 400  # documents
HIDDEN = 12
NETWORKS = 4  # their scores are averaged, since one alone varies much with its seed
ARTICLES = 8000

Answers = tuple[Ints, Hashes]


def word_table(texts: Iterable[str], pages: Iterable[Page]) -> Model:
    """Count the case of words in `texts`, and first names in the titles of `pages`."""
    forms: Counter[str] = Counter()
    for text in texts:
        forms.update(INSIDE.findall(text))
    seen, lower, people, others = (Counter[str]() for _ in range(4))
    for form, count in forms.items():
        seen[fold(form)] += count
        lower[fold(form)] += count * form.islower()
    for page in pages:
        first, _, rest = codes.bare_title(page.title).partition(" ")
        if rest[:1].isupper() and first.isalpha() and "," not in rest:
            (people if traits_of(page.title, page.paragraph) == codes.PERSON else others)[fold(first)] += 1
    given = {word for word, count in people.items() if count >= max(2, 0.7 * others[word])}
    words = sorted(given | {word for word, count in seen.items() if count >= 5 or lower[word] >= 2})
    keys, first_of = np.unique(codes.link_codes(hash_words(words)), return_index=True)
    share = np.array([(lower[word] + 0.2) / (seen[word] + 1) for word in words])
    is_given = np.array([word in given for word in words])
    return {
        "words": keys,
        "lower_share": (share[first_of] * 255).astype("u1"),
        "is_given": is_given[first_of],
    }


def stories(items: list[Annotated]) -> Iterator[Annotated]:
    """Join the one-sentence items that share a subject, to show the network contexts of a usual length."""
    often = Counter(mention["title"] for item in items for mention in item["mentions"])

    def subject(item: Annotated) -> str:
        titles = [mention["title"] for mention in item["mentions"]]
        return min(titles, key=lambda title: (often[title] < 8, abs(often[title] - 30), title), default="")

    items = sorted(items, key=subject)
    for start in range(0, len(items), ITEMS_IN_A_STORY):
        text, mentions = "", []
        for item in items[start : start + ITEMS_IN_A_STORY]:
            mentions += [
                m | {"start": m["start"] + len(text), "end": m["end"] + len(text)} for m in item["mentions"]
            ]
            text += item["text"] + "\n\n"
        yield {"text": text, "mentions": mentions}


def _with_counts(senses: Senses, lower: Floats, capital: Floats, chance: Floats) -> Phrases:
    known = (lower + capital > 0) | (senses.reasons & ~np.uint8(codes.ACRONYM) > 0)
    columns = (column[known] for column in (senses.phrase, senses.concept, lower, capital, senses.reasons))
    return Phrases.of(Senses._make([chance, *columns, senses.records]))


def without_counts(phrases: Phrases, kept: float, random: np.random.Generator) -> Phrases:
    """The senses as a store would know them that has seen only a share `kept` of the links, and no pack."""
    senses = phrases.senses
    lower, capital = (
        random.binomial(counts.astype(int), kept) * 1.0 for counts in (senses.lower, senses.capital)
    )
    thinned = _with_counts(senses, lower, capital, np.full(len(senses.chance) - 1, np.nan))
    inlinks = random.binomial(senses.records.inlinks().astype(int), kept)
    return replace(thinned, prominence=codes.prominence(inlinks), in_pack=np.zeros(len(inlinks), bool))


def answers(
    documents: list[Annotated], collection: Collection, reading: Reading, knowledge: Knowledge
) -> Answers:
    """The uses that an editor linked, in order, and the key of the concept that each was linked to."""
    gold = [
        (offset + m["start"], offset + m["start"] + len(text), m["title"], text)
        for offset, document in zip(collection.offsets.tolist(), documents, strict=True)
        for m in document["mentions"]
        if (text := document["text"][m["start"] : m["end"]].rstrip("."))
    ]
    place, records = knowledge.locate(
        np.array([codes.title_key(title) for _, _, title, _ in gold], np.uint64)
    )
    keys = np.append(records.keys, codes.NOTHING)[place]
    # A title that the pack lacks, though it knows the very phrase, is most often a page renamed since.
    wanted = {
        (start, end): key
        for (start, end, title, text), key in zip(gold, keys.tolist(), strict=True)
        if (key or title.lower().removesuffix("s") != text.lower().removesuffix("s"))
        and not _narrows(title, text)
    }
    tokens, mentions = collection.tokens, reading.mentions
    spans = zip(tokens.start[mentions.first].tolist(), tokens.end[mentions.stop - 1].tolist(), strict=True)
    uses = reading.uses.of_mention.tolist()
    found = {use: wanted[span] for use, span in zip(uses, spans, strict=True) if span in wanted}
    # A name without a link may be merely familiar, but an everyday word with a capital is likely no concept.
    firsts, covered = reading.uses.spans, np.zeros(len(collection.text) + 1, bool)
    for start, end, _, _ in gold:
        covered[start:end] = True
    everyday = (reading.shapes.classes[firsts.first] & EVERYDAY > 0) & (firsts.stop - firsts.first == 1)
    everyday &= firsts.is_name
    found = dict.fromkeys(np.flatnonzero(everyday & ~covered[tokens.start[firsts.first]]).tolist(), 0) | found
    return np.array(sorted(found)), np.array([found[use] for use in sorted(found)], np.uint64)


def _narrows(title: str, text: str) -> bool:
    """A link from "earthquake" to some one earthquake does not make the plain sense wrong."""
    name = codes.bare_title(title).lower()
    return text.islower() and text.removesuffix("s") in name and name.count(" ") > text.count(" ")


def uncounted(reading: Reading, linked: Answers) -> Phrases:
    """The senses as they would be had the pack not counted these very links."""
    senses, (use, key) = reading.phrases.senses, linked
    spans = reading.uses.spans
    pairs = codes.extended(senses.phrase.astype(np.uint64), senses.records.keys[senses.concept])
    own = codes.extended(spans.phrase[use].astype(np.uint64), key)
    lower = np.maximum(senses.lower - np.isin(pairs, own[~spans.is_name[use]]), 0)
    capital = np.maximum(senses.capital - np.isin(pairs, own[spans.is_name[use]]), 0)
    return _with_counts(senses, lower, capital, senses.chance[:-1])


def examples(collection: Collection, reading: Reading, linked: Answers) -> tuple[Floats, Bools]:
    """The features of each sense of each use that an editor linked, and whether it is the editor's."""
    phrases, uses = reading.phrases, reading.uses
    candidates = describe_candidates(collection, reading)
    row = find(linked[0], candidates.use)
    right = phrases.senses.records.keys[candidates.concept] == linked[1][row]
    # Editors link "Russian" to the Russian army, coast or people. The linker is to say Russia.
    share, use = candidates.share, candidates.use
    country = (share > 0.25) & (
        share == maxima(use, share * phrases.is_country[candidates.concept], len(uses))[use]
    )
    demonym = maxima(use, country & (candidates.reasons & codes.CALLED == 0), len(uses)) > 0
    titles = phrases.senses.records.take(candidates.concept[right]).titles()
    demonym[use[right]] &= np.array(["anguage" not in title for title in titles])
    right = np.where(demonym[use], country, right)
    narrowed = (maxima(use, country, len(uses)) > 0) & (maxima(use, share * right, len(uses)) < 0.1)
    kept = (row >= 0) & ~narrowed[use]
    return candidates.features.T[kept], right[kept]


def lessons(
    documents: list[Annotated], knowledge: Knowledge, words: Model, counted: bool = False
) -> Iterator[tuple[Floats, Bools]]:
    """Examples from each batch of documents: as the pack sees them, and as a sparse store would."""
    random = np.random.default_rng(0)
    for start in range(0, len(documents), BATCH):
        batch = documents[start : start + BATCH]
        collection = Collection.of([Document(item["text"]) for item in batch], get_language("en"))
        reading = read_mentions(collection, knowledge, words)
        linked = answers(batch, collection, reading, knowledge)
        phrases = uncounted(reading, linked) if counted else reading.phrases
        for view in phrases, without_counts(phrases, random.choice([0, 0, 0.002, 0.02]), random):
            yield examples(collection, reading._replace(phrases=view), linked)


def annotated(pages: list[Page]) -> Iterator[Annotated]:
    """First paragraphs with the places of their links."""
    for page in pages:
        mentions, place = [], 0
        for title, anchor in page.links[:25]:
            if anchor and (start := page.paragraph.find(anchor, place)) >= 0:
                place = start + len(anchor)
                mentions.append({"start": start, "end": place, "title": title})
        if len(mentions) >= 3:
            yield {"text": page.paragraph, "mentions": mentions}


def train_senses(items: list[Annotated], pages: list[Page], knowledge: Knowledge, words: Model) -> Model:
    """Fit the network on news items and on articles."""
    from sklearn.neural_network import MLPClassifier

    articles = list(annotated(pages))
    parts = [
        *lessons([*items, *stories(items)], knowledge, words),
        *lessons(articles[:: len(articles) // ARTICLES], knowledge, words, counted=True),
    ]
    features, right = map(np.concatenate, zip(*parts, strict=True))
    settings = {"alpha": 0.05, "batch_size": 512, "learning_rate_init": 0.004, "tol": 5e-4}
    networks = [
        MLPClassifier((HIDDEN,), random_state=n, **settings).fit(features, right) for n in range(NETWORKS)
    ]
    return {
        "hidden": np.hstack([network.coefs_[0] for network in networks]),
        "hidden_bias": np.hstack([network.intercepts_[0] for network in networks]),
        "output": np.hstack([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        "output_bias": np.mean([network.intercepts_[1] for network in networks], axis=0),
    }


def read_words(folder: Path, pages: list[Page]) -> Model:
    """Make the table of words from Wikipedia's first paragraphs, news and stories."""
    corpora = (read_corpus(folder.parent / "corpora" / f"{name}.jsonl.gz") for name in PROSE)
    prose = {document.text for corpus in corpora for cluster in corpus for document in cluster.documents}
    return word_table([*prose, *(page.paragraph for page in pages)], pages)


def main() -> None:
    """Train the shipped model."""
    folder = wikipedia_folder()
    pages = [
        page
        for part in sorted((folder / "dump").glob("*.bz2"))
        for page in read_pages(part)
        if page.paragraph
    ]
    words, items = read_words(folder, pages), read_annotated(folder, "current-events-silver")
    save_model(
        DATA / "linker.npz", "linker", words | train_senses(items, pages, Knowledge([starter_pack()]), words)
    )


if __name__ == "__main__":
    main()
