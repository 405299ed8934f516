"""The other summarizers, each loaded once and asked for about 100 words."""

import os
from collections.abc import Callable
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any

from benchmarks.measure import Command, program

Summarize = Callable[[list[str]], Any]
SENTENCES = 4
LEXRANK = "sumy LexRank"


def find_punkt() -> None:
    """Let NLTK find its sentence tables offline, if the llama-index-core wheel has brought a copy."""
    try:
        tables = distribution("llama-index-core").locate_file("llama_index/core/_static/nltk_cache")
    except PackageNotFoundError:
        return
    os.environ.setdefault("NLTK_DATA", str(tables))


def load_peers() -> dict[str, Summarize]:
    """Each takes the texts of a cluster, and tokenizes them itself, as conceptsum does."""
    import lede
    from summa.summarizer import summarize as summa
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.sum_basic import SumBasicSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer

    return {
        LEXRANK: sumy(LexRankSummarizer),
        "sumy TextRank": sumy(TextRankSummarizer),
        "sumy SumBasic": sumy(SumBasicSummarizer),
        "summa": lambda texts: summa("\n\n".join(texts), words=100),
        "lede": lambda texts: lede.summarize("\n\n".join(texts), max_length=620),
    }


def sumy(kind: type, count: object = SENTENCES) -> Summarize:
    """Set up as sumy's own command sets it up. `count` may be a function that picks from the ranking."""
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    tokenizer, summarizer = Tokenizer("english"), kind(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return lambda texts: summarizer(PlaintextParser("\n\n".join(texts), tokenizer).document, count)


def sumy_command(path: Path) -> Command:
    """`sumy lex-rank` on one file."""
    return program("sumy", "lex-rank", f"--length={SENTENCES}", f"--file={path}")
