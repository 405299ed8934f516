"""English words as ROUGE-1.5.5 sees them: WordNet's irregular forms, and its variant of Porter's stemmer.

`python -m conceptsum.evaluation.stems FOLDER` writes the table again from WordNet 2.0's `.exc` files.
"""

import json
import re
import sys
from functools import cache, lru_cache
from pathlib import Path

import Stemmer

TABLE = Path(__file__).with_name("irregular.json")
_WORD = re.compile("[A-Za-z0-9]+")
# A vowel and then a consonant: one unit of Porter's measure.
_SYLLABLE = re.compile("(?:[aeiou]|(?<=[^aeiou])y)(?=[^aeiouy]|(?<=[aeiou])y)")
# Porter's fourth step drops one ending. ROUGE then tries each of these as well.
_FURTHER_ENDINGS = [re.compile(ending) for ending in ("ment$", "ent$|(?<=[st])ion$")]


def english_stems(text: str) -> list[str]:
    """The stems of a text's ASCII words."""
    return [_stem(word.lower()) for word in _WORD.findall(text)]


@cache
def irregular_forms() -> dict[str, str]:
    """The base form of each irregular one, such as "lose" for "lost"."""
    return json.loads(TABLE.read_bytes())


@lru_cache(1 << 17)
def _stem(word: str) -> str:
    if len(word) <= 3:
        return word
    if word in irregular_forms():
        return irregular_forms()[word]
    stem = Stemmer.Stemmer("porter", 0).stemWord(word)
    # Two rules that Porter added after the paper that Snowball follows.
    if stem.endswith("logi") and _SYLLABLE.search(stem[:-4]):
        return stem[:-1]
    if stem.endswith("bli") and _SYLLABLE.search(stem[:-3]):
        return _stem(stem[:-1] + "e")
    for ending in _FURTHER_ENDINGS:
        shorter = ending.sub("", stem)
        if shorter != stem and len(_SYLLABLE.findall(shorter)) > 1:
            stem = shorter
    return stem


def _read_wordnet(folder: Path) -> dict[str, str]:
    """A form in several lists, such as "better", gets its base from the first in alphabetical order."""
    lists = sorted(folder.glob("*.exc"), reverse=True)
    rows = [line.split() for path in lists for line in path.read_text().splitlines()]
    return {form: base for form, base, *_ in rows if len(form) > 3 and form.isalnum()}


if __name__ == "__main__":
    TABLE.write_text(
        json.dumps(_read_wordnet(Path(sys.argv[1])), sort_keys=True, separators=(",", ":")) + "\n"
    )
