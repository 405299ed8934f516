"""What linking finds in a collection, as the arrays that later stages read."""

from dataclasses import dataclass

from conceptsum.arrays import Bools, Floats, Ints
from conceptsum.knowledge.records import Records


@dataclass(frozen=True)
class Mentions:
    """One entry a mention, in reading order. Its tokens are `first` up to `stop`, and no two overlap.

    `is_short` marks a surname, acronym or other short form of a name that the collection also gives in full.
    """

    first: Ints
    stop: Ints
    sentence: Ints
    concept: Ints
    confidence: Floats
    is_short: Bools

    def __len__(self) -> int:
        return len(self.first)


@dataclass(frozen=True)
class Concepts:
    """One entry a concept, each with a mention. The linked ones come first, in the order of `records`.

    `prominence` is the Wikipedia-wide weight, from 0 to 1. `link_probability` is how readily Wikipedia's
    editors link the concept's mentions, and is estimated from their form where no layer counted it.
    """

    titles: list[str]
    is_linked: Bools
    is_name: Bools
    is_person: Bools
    prominence: Floats
    traits: Ints
    link_probability: Floats
    records: Records

    def __len__(self) -> int:
        return len(self.titles)


@dataclass(frozen=True)
class Paragraphs:
    """The concepts' first paragraphs as sparse vectors over the collection's stems.

    Each vector had a length of at most one before the terms that the collection lacks were left out.
    """

    concept: Ints
    stem: Ints
    weight: Floats


@dataclass(frozen=True)
class Edges:
    """Pairs of concepts of which either's article links to the other's."""

    source: Ints
    target: Ints


@dataclass(frozen=True)
class Links:
    """The mentions of a collection, and the concepts that they name. `edges` have `source < target`."""

    mentions: Mentions
    concepts: Concepts
    paragraphs: Paragraphs
    edges: Edges


@dataclass(frozen=True)
class Network:
    """The concepts' weights, and the edges that they come from.

    A `weight` is the sum of three parts: `own`, from the concept's mentions; `local`, from concepts that
    share its sentences; and `wikipedia`, from concepts whose articles link to or from its own. The weights
    add up to one. Each edge is listed once, with `source < target`.
    """

    weight: Floats
    own: Floats
    local: Floats
    wikipedia: Floats
    source: Ints
    target: Ints
    strength: Floats
    shared_sentences: Ints
    in_wikipedia: Bools
