"""Finding the mentions of a collection, before any is given a meaning."""

from typing import NamedTuple

from conceptsum.arrays import Bools
from conceptsum.knowledge import Knowledge
from conceptsum.linking.names import find_names
from conceptsum.linking.shapes import Shapes, read_shapes
from conceptsum.linking.spotting import Phrases, Spans, spot_phrases
from conceptsum.linking.uses import Uses, group_uses
from conceptsum.modelfile import Model
from conceptsum.text.collection import Collection


class Reading(NamedTuple):
    """The mentions, and what the text and the layers say of them."""

    shapes: Shapes
    phrases: Phrases
    mentions: Spans
    after_title: Bools  # for each mention: it follows "Dr." or the like
    uses: Uses


def read_mentions(collection: Collection, knowledge: Knowledge, model: Model) -> Reading:
    """Find the mentions."""
    shapes = read_shapes(collection, model)
    known, phrases = spot_phrases(collection, shapes, knowledge)
    mentions, after_title = find_names(collection, shapes, known, phrases)
    return Reading(shapes, phrases, mentions, after_title, group_uses(collection, shapes, mentions))
