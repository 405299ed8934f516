"""conceptsum as a spaCy component: `nlp.add_pipe("conceptsum")`.

spaCy imports this module whenever it makes any pipeline, so the library itself is loaded only on use.
"""

from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc

if TYPE_CHECKING:
    from conceptsum.api import Summarizer

EXTENSIONS = ("summary", "summary_sentences", "summary_notices", "concepts")


class Component:
    """Summarizes each Doc on its own. It stores plain data only, which spaCy can send between processes."""

    def __init__(self, summarizer: "Summarizer") -> None:
        self.summarizer = summarizer
        _register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        from conceptsum.render.json import concept_record, sentence_record

        _register_extensions()  # a worker that was spawned, and not forked, starts without them
        text = doc.text
        if not any(map(str.isalnum, text)):  # blank texts are routine in a stream, and must not end it
            doc._.summary, doc._.summary_sentences, doc._.concepts = "", [], []
            doc._.summary_notices = ["the document has no words"]
            return doc
        summary = self.summarizer.summarize(text)
        doc._.summary = summary.text
        doc._.summary_sentences = [sentence_record(sentence) for sentence in summary.sentences]
        doc._.summary_notices = summary.notices
        doc._.concepts = [concept_record(concept) for concept in summary.concepts]
        return doc


@Language.factory(
    "conceptsum",
    assigns=[f"doc._.{name}" for name in EXTENSIONS],
    default_config={
        "words": None, "sentences": None, "ratio": None, "query": None, "method": "default", "trim": False,
        "language": None, "kb": None, "model": None,
    },
)  # fmt: skip
def make_component(
    nlp: Language,
    name: str,
    words: int | None,
    sentences: int | None,
    ratio: float | None,
    query: str | None,
    method: str,
    trim: bool,
    language: str | None,
    kb: str | None,
    model: str | None,
) -> Component:
    """The settings are `Summarizer`'s. The language is the pipeline's, unless one is given."""
    from conceptsum.api import Summarizer

    language = language or (nlp.lang if nlp.lang and nlp.lang != "xx" else "en")
    return Component(
        Summarizer(
            words=words, sentences=sentences, ratio=ratio, query=query, method=method, trim=trim,
            language=language, kb=kb, model=model,
        )
    )  # fmt: skip


def _register_extensions() -> None:
    for name in EXTENSIONS:
        if not Doc.has_extension(name):
            Doc.set_extension(name, default=None)
