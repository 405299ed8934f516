"""How a document sets its ordinary text, against which every line is judged."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from conceptsum.readers.pdf.lines import Line

BULLET = re.compile(r"[•◦▪▫■●○‣⁃∙·\ue000-\uf8ff] ?")
MARKER = re.compile(rf"{BULLET.pattern}|(?:[-–*]|\(?(?:\d{{1,2}}(?:\.\d+)*|[a-z]|[ivx]+)[.)]) ")
_SENTENCE_END = re.compile(r"[.!?…:][\"'”’“»)\] ]*$")


def ends_sentence(line: Line) -> bool:
    return _SENTENCE_END.search(line.text[-8:]) is not None


@dataclass(frozen=True)
class Style:
    """`leading` is the distance between baselines in a paragraph, in units of the font size."""

    size: float
    leading: float
    width: float
    bold: bool
    monospaced: bool

    @classmethod
    def of(cls, lines: list[Line]) -> "Style":
        # A manual can be mostly listings, so fixed-width type is ordinary only if there is little else.
        proportional = [line for line in lines if not line.monospaced]
        typescript = 4 * _letters(proportional) < _letters(lines)
        lines = lines if typescript else proportional
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        size = sizes.most_common(1)[0][0]
        body = [line for line in lines if line.size == size]
        widths = sorted(line.width for line in body for _ in range(len(line.text) // 10 + 1))
        width = widths[len(widths) * 2 // 3]
        steps = sorted(
            (below.y - above.y) / size
            for above, below in pairwise(body)
            if size < below.y - above.y + 1 < 3 * size
            and above.width > 0.7 * width
            and not ends_sentence(above)
        )
        leading = steps[len(steps) // 2] if steps else 1.2
        bold = 2 * _letters([line for line in body if line.bold]) > _letters(body)
        return cls(size, leading, width, bold, typescript)

    def is_heading(self, line: Line) -> bool:
        return line.size > 1.1 * self.size or (line.bold and not self.bold)

    def is_small(self, line: Line) -> bool:
        return line.size < 0.93 * self.size

    def is_apart(self, above: Line, below: Line) -> bool:
        """Whether more space lies between two lines than between those of a paragraph."""
        size = max(above.size, below.size)
        leading = self.leading if size < 1.1 * self.size else max(self.leading, 1.35)
        return below.y - above.y > (leading + 0.22) * size


def _letters(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines)
