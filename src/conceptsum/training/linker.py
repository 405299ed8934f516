"""Training the linker: `python -m conceptsum.training.linker`, with CONCEPTSUM_SHARED set.

The model has two parts. A table of English words says which are usually in lower case and which are first
names. A small network scores the senses of a phrase; it learns from the links that Wikipedia's editors put in
their summaries of current events, looked up in the starter pack.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from conceptsum.arrays import Bools, Floats, find
from conceptsum.corpus import read_corpus
from conceptsum.document import Document
from conceptsum.evaluation.linking import Annotated, read_annotated, wikipedia_folder
from conceptsum.files import DATA
from conceptsum.knowledge import Knowledge, codes, starter_pack
from conceptsum.knowledge.traits import traits_of
from conceptsum.linking.disambiguation import describe_candidates
from conceptsum.linking.linker import Reading, read_mentions
from conceptsum.linking.spotting import Phrases
from conceptsum.modelfile import Model, save_model
from conceptsum.store.dump import read_pages
from conceptsum.text.collection import Collection
from conceptsum.text.language import get_language
from conceptsum.text.tokens import fold, hash_words

PROSE = ("neus-train", "wcep-single-train", "squality-train")
# A word after a lower-case word or a comma is inside a sentence, so its case is the writer's choice.
INSIDE = re.compile(r"(?<=[a-z,] )[^\W\d_]+")
ITEMS_IN_A_STORY = 14
BATCH = 400  # documents
HIDDEN = 24


def word_table(texts: Iterable[str], pages: Iterable[tuple[str, str]]) -> Model:
    """Count the case of words in `texts`, and first names in the titles of `pages` with their paragraphs."""
    forms: Counter[str] = Counter()
    for text in texts:
        forms.update(INSIDE.findall(text))
    seen, lower, people, others = (Counter[str]() for _ in range(4))
    for form, count in forms.items():
        seen[fold(form)] += count
        lower[fold(form)] += count * form.islower()
    for title, paragraph in pages:
        first, _, rest = codes.bare_title(title).partition(" ")
        if rest[:1].isupper() and first.isalpha() and "," not in rest:
            (people if traits_of(title, paragraph) == codes.PERSON else others)[fold(first)] += 1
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


def without_counts(phrases: Phrases, kept: float, random: np.random.Generator) -> Phrases:
    """The senses as a store would know them that has seen only a share `kept` of the links, and no pack."""
    senses = phrases.senses
    lower, capital = (
        random.binomial(counts.astype(int), kept) * 1.0 for counts in (senses.lower, senses.capital)
    )
    known = (lower + capital > 0) | (senses.reasons & ~np.uint8(codes.ACRONYM) > 0)
    thinned = senses._replace(
        chance=np.full(len(senses.chance) - 1, np.nan), phrase=senses.phrase[known], concept=senses.concept[known],
        lower=lower[known], capital=capital[known], reasons=senses.reasons[known],
    )  # fmt: skip
    inlinks = random.binomial(senses.records.inlinks().astype(int), kept)
    return replace(
        Phrases.of(thinned), prominence=codes.prominence(inlinks), in_pack=np.zeros(len(inlinks), bool)
    )


def examples(
    documents: list[Annotated], collection: Collection, reading: Reading, knowledge: Knowledge
) -> tuple[Floats, Bools]:
    """The features of each sense of each mention that an editor linked, and whether it is the editor's."""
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
    # A title that the pack lacks, though it knows the very phrase, is most often a page that was renamed since.
    wanted = {
        (start, end): key
        for (start, end, title, text), key in zip(gold, keys.tolist(), strict=True)
        if key or title.lower().removesuffix("s") != text.lower().removesuffix("s")
    }
    tokens, mentions, uses = collection.tokens, reading.mentions, reading.uses
    spans = zip(tokens.start[mentions.first].tolist(), tokens.end[mentions.stop - 1].tolist(), strict=True)
    answers = {
        use: wanted[span] for use, span in zip(uses.of_mention.tolist(), spans, strict=True) if span in wanted
    }
    asked = np.array(sorted(answers))
    candidates = describe_candidates(collection, reading.shapes, uses, reading.phrases)
    row = find(asked, candidates.use)
    answer = np.array([answers[use] for use in asked.tolist()], np.uint64)[row]
    right = reading.phrases.senses.records.keys[candidates.concept] == answer
    return candidates.features.T[row >= 0], right[row >= 0]


def train_senses(items: list[Annotated], knowledge: Knowledge, words: Model) -> Model:
    """Fit the network."""
    from sklearn.neural_network import MLPClassifier

    random, parts = np.random.default_rng(0), []
    for documents in items, list(stories(items)):
        for start in range(0, len(documents), BATCH):
            batch = documents[start : start + BATCH]
            collection = Collection.of([Document(item["text"]) for item in batch], get_language("en"))
            reading = read_mentions(collection, knowledge, words)
            sparse = without_counts(reading.phrases, random.choice([0, 0, 0.002, 0.02]), random)
            for phrases in reading.phrases, sparse:
                parts.append(examples(batch, collection, reading._replace(phrases=phrases), knowledge))
    features, right = map(np.concatenate, zip(*parts, strict=True))
    network = MLPClassifier(
        (HIDDEN,), alpha=0.03, batch_size=512, learning_rate_init=0.004, tol=5e-4, random_state=0
    )
    network.fit(features, right)
    (hidden, output), (hidden_bias, output_bias) = network.coefs_, network.intercepts_
    return {"hidden": hidden, "hidden_bias": hidden_bias, "output": output[:, 0], "output_bias": output_bias}


def read_words(folder: Path) -> Model:
    """Make the table of words from Wikipedia's first paragraphs, news and stories."""
    parts = sorted((folder / "dump").glob("*.bz2"))
    pages = [(page.title, page.paragraph) for part in parts for page in read_pages(part) if page.paragraph]
    corpora = (read_corpus(folder.parent / "corpora" / f"{name}.jsonl.gz") for name in PROSE)
    prose = {document.text for corpus in corpora for cluster in corpus for document in cluster.documents}
    return word_table([*prose, *(paragraph for _, paragraph in pages)], pages)


def main() -> None:
    """Train the shipped model."""
    folder = wikipedia_folder()
    words = read_words(folder)
    senses = train_senses(read_annotated(folder, "current-events-silver"), Knowledge([starter_pack()]), words)
    save_model(DATA / "linker.npz", "linker", words | senses)


if __name__ == "__main__":
    main()
