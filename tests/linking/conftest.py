import pytest

from conceptsum.document import Document
from conceptsum.knowledge import Knowledge, Layer, starter_pack
from conceptsum.knowledge.writer import write_layer
from conceptsum.linking import link_collection, list_mentions
from conceptsum.text.collection import Collection
from conceptsum.text.language import get_language


@pytest.fixture
def layer(tmp_path):
    """Build a layer from facts such as `("concept", title, paragraph)`."""

    def build(kind, *facts, language="en"):
        path = tmp_path / f"{kind.name}.index"
        with write_layer(path, kind=kind, language=language) as writer:
            for verb, *arguments in facts:
                getattr(writer, f"add_{verb}")(*arguments)
        return Layer.open(path)

    return build


@pytest.fixture
def linked():
    """Map each mention's text to its concept. An unlinked concept's title ends in a question mark."""

    def link(*texts, layers=None, language="en"):
        collection = Collection.of([Document(text) for text in texts], get_language(language), prefixes=True)
        links = link_collection(collection, Knowledge([starter_pack()] if layers is None else layers))
        pairs = zip(list_mentions(collection, links), links.mentions.concept, strict=True)
        return {m.text: m.title or links.concepts.titles[concept] + "?" for m, concept in pairs}

    return link
