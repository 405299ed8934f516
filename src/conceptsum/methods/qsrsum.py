"""Sentence regression with attention to the query, after Ren Pengjie's dissertation.

The network is that of `csrsum`, which here also encodes each question of the query. The question that a
sentence attends to most is the one that it is reported to answer.
"""

from conceptsum.methods import csrsum
from conceptsum.methods.base import Method, Settings


def prepare(settings: Settings) -> Method:
    return csrsum.prepare(settings, "qsrsum")
