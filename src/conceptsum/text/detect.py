"""Noticing text that is clearly not in the chosen language.

A language is known by its script, or by its commonest words. Only evidence of another language refuses a
text: a lack of the chosen one's words may be no more than terse notes or a list.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np

from conceptsum.arrays import Bools, Ints, marked
from conceptsum.errors import InputError
from conceptsum.text.collection import Case, Collection
from conceptsum.text.language import NAMES, get_language

_COMMON = {
    "en": "the of and to in is that for it was with as on be at by this are have from not but they has",
    "de": "der die das und in den von zu mit sich des auf für ist im dem nicht ein eine als auch es an "
    "werden aus er hat dass sie nach wird bei einer um sind noch wie einem über einen war wurde sehr "
    "ich aber",
    "fr": "de la le et les des en un du une que est pour qui dans par plus pas au sur ne se ce il sont ont "
    "aux avec son été mais nous très je elle cette à qu ses leur",
    "es": "de la que el en y los se del las un por con no una su para es al lo como más pero sus le ha fue "
    "este muy está han son también sin sobre ya",
    "it": "di e il la che in per un è del non con le si una della dei da al sono più nel alla gli ha anche "
    "delle ma come lo questo molto nella",
    "pt": "de que e do da em um para com não uma os no se na por mais as dos como mas ao das foi é à seu "
    "sua muito são pelo pela também",
    "ca": "de la i el que en les del els per un amb una es no va al és més dels com ha han però són també "
    "molt",
    "ro": "de și şi în la cu din pe care un se nu mai pentru este au că fost sunt ce să sau dar fi după",
    "nl": "de van het een en in is dat op te zijn met voor niet aan er die ook als bij door maar om uit "
    "naar wordt werd heeft ik dan zich",
    "sv": "och i att det som en på är av för med till den har de inte om ett men var jag sig från vi så kan",
    "da": "og i at det er en til på af for med den som de har ikke der et fra om var men sig jeg blev kan "
    "efter",
    "no": "og i at det er en til på av for med den som de har ikke å et fra om var men seg jeg ble kan etter",
    "fi": "ja on ei että oli se hän mutta ovat kun myös tai joka kuin sen ole niin mukaan jo vain tämä "
    "jälkeen",
    "hu": "a az és hogy nem is egy meg de volt van már csak el ki még mint vagy szerint után ez azt pedig",
    "tr": "ve bir bu da de için ile olarak çok daha en gibi olan ama sonra kadar ise ne her değil göre",
    "id": "yang dan di ini itu dengan untuk dari dalam tidak akan pada juga ke ada oleh adalah karena telah",
    "lt": "ir kad su iš yra buvo tai bet kaip į ar apie nuo po dėl taip tik jau savo jis iki",
    "pl": "w i na z się do nie że to jest o jak po od przez ale dla są oraz tym był czy już przy które",
    "cs": "a v se na je že z o do to ve pro za by ale jako po podle jsou byl od které také není už",
    "vi": "và của là có được trong các cho không một với những đã này người để khi đến từ",
    "ru": "и в не на что с по это как он к из за от но для его о был было были также она они или при уже",
    "uk": "і в у не на що з до за це як він від але для його та про був було були також вона вони або вже",
    "bg": "и в не на че с по това като той от за да се е са ще но към които след беше",
    "el": "και το να του η της με που την από για τα των ο στο σε τον δεν τη στην είναι",
}
_CODES = list(_COMMON)
_UNSUPPORTED = {
    "no": "Norwegian", "pl": "Polish", "cs": "Czech", "vi": "Vietnamese", "uk": "Ukrainian",
    "bg": "Bulgarian",
}  # fmt: skip
_SCRIPT_OF = {"ru": "CYRILLIC", "uk": "CYRILLIC", "bg": "CYRILLIC", "el": "GREEK"}
# Scripts go by the first word of their letters' Unicode names.
_WRITTEN_IN = {
    "CJK": "Chinese", "HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean",
    "DEVANAGARI": "Hindi or another language in Devanagari", "ARABIC": "Arabic script",
    "MYANMAR": "Burmese", "CYRILLIC": "Cyrillic script", "LATIN": "Latin script",
}  # fmt: skip
_NO_SCRIPT = {"", "MODIFIER", "MICRO", "MATHEMATICAL"}

# English has a stop word every 13 characters or so; other languages spell one by chance every 60 or more.
ENGLISH_SPACING = 30
MIN_DISTINCT = 4  # common words of another language: "de la" or "van der" in a name is not enough
MIN_SHARE = 0.08  # of all tokens
MIN_LEAD = 3  # times as many as the chosen language has
MIN_LETTERS = 4  # of another script: fewer may be an emoticon
LONG_TEXT = 100  # tokens; so many without a common word are worth a notice


@dataclass(frozen=True)
class _Verdict:
    """`code` is what to give to --language, if anything will do."""

    name: str
    code: str | None = None


def check_language(collection: Collection) -> list[str]:
    """Raise InputError if the text is clearly in another language; return notices if only some of it is."""
    sentences, tokens, code = collection.sentences, collection.tokens, collection.language.code
    count = len(collection.documents)
    sizes = np.bincount(sentences.document, sentences.end - sentences.start, count)
    stops = np.bincount(sentences.document, collection.per_sentence(tokens.is_stop), count)
    # Other languages' stop words overlap too much with their neighbours' to settle anything.
    if not len(tokens) or (code == "en" and (stops * ENGLISH_SPACING >= sizes).all()):
        return []

    if verdicts := _judge(collection, np.zeros(len(tokens), np.int64), 1):
        raise InputError(f"the text {_advice(verdicts[0], code)}")
    verdicts = _judge(collection, sentences.document[tokens.sentence], count) if count > 1 else {}
    if verdicts:
        largest = max(verdicts, key=lambda index: sizes[index])
        name = collection.documents[largest].cite(largest)
        if 2 * sizes[list(verdicts)].sum() > sizes.sum() and 2 * len(verdicts) > np.count_nonzero(sizes):
            raise InputError(
                f"most documents are not in {NAMES[code]}: {name} {_advice(verdicts[largest], code)}"
            )
        others = f" ({len(verdicts):,} documents in all are not in {NAMES[code]})" * (len(verdicts) > 1)
        return [f"{name} {_advice(verdicts[largest], code)}{others}"]
    if len(tokens) >= LONG_TEXT and stops.sum() < MIN_SHARE * len(tokens):
        return [
            f"the text has few common words of {NAMES[code]}; if it is in another language, set --language"
        ]
    return []


def _advice(verdict: _Verdict, chosen: str) -> str:
    if verdict.code:
        return (
            f"seems to be in {verdict.name}, not {NAMES[chosen]}; summarize it with --language {verdict.code}"
        )
    return f"seems to be in {verdict.name}, which is not supported with --language {chosen}"


def _judge(collection: Collection, group: Ints, count: int) -> dict[int, _Verdict]:
    """The groups of tokens that are in another language. `group` numbers each token's, from 0 to `count`."""
    verdicts = _other_languages(collection, group, count)
    for index, script in _other_scripts(collection, group, count).items():
        if index not in verdicts or script not in ("LATIN", "CYRILLIC"):
            verdicts[index] = _script_verdict(script)
    return verdicts


def _other_languages(collection: Collection, group: Ints, count: int) -> dict[int, _Verdict]:
    """The groups whose common words are clearly another language's."""
    places, belongs = _common_words()
    theirs, ours = _telling_words(collection.language.code)
    common = _rows_of_tokens(collection)
    # Of many reviews hardly one has several foreign words, and the rest need no closer look.
    foreign = np.append(theirs.any(axis=1), False)[common]
    suspects = marked(np.bincount(group[foreign], minlength=count) >= MIN_DISTINCT)
    if not len(suspects):
        return {}
    counted = (common >= 0) & np.isin(group, suspects, kind="table")
    pairs, repeats = np.unique(group[counted] * len(places) + common[counted], return_counts=True)
    owner, word = np.divmod(pairs, len(places))
    firsts = owner.searchsorted(suspects)

    def tally(table: Bools, weights: Ints) -> Ints:
        """For each suspect and language, the weight of the common words that `table` counts for it."""
        return np.add.reduceat(table[word] * weights[:, None].astype(np.int32), firsts)

    evidence = tally(theirs, repeats)
    clear = (
        (tally(theirs, np.ones_like(repeats)) >= MIN_DISTINCT)
        & (evidence >= MIN_SHARE * np.bincount(group)[suspects, None])
        & (evidence >= MIN_LEAD * tally(ours, repeats))
    )
    likeliest = (tally(belongs, repeats) * clear).argmax(axis=1)
    return {int(suspects[i]): _language(_CODES[likeliest[i]]) for i in marked(clear.any(axis=1))}


def _rows_of_tokens(collection: Collection) -> Ints:
    """Each token's row in the table of common words, or -1."""
    places, words, tokens = _common_words()[0], collection.vocabulary.words, collection.tokens
    rows = np.fromiter((places.get(word, -1) for word in words), np.int64, len(words))[tokens.word]
    # Inside a sentence a capital marks a name, such as Los Angeles.
    named = tokens.case == Case.TITLE
    named[collection.sentences.first] = False
    return np.where(named, -1, rows)


def _language(code: str) -> _Verdict:
    return _Verdict(NAMES[code], code) if code in NAMES else _Verdict(_UNSUPPORTED[code])


def _script_verdict(script: str) -> _Verdict:
    code = {"CYRILLIC": "ru", "GREEK": "el", "LATIN": "en"}.get(script)
    return _Verdict(_WRITTEN_IN.get(script, script.title()), code)


@cache
def _common_words() -> tuple[dict[str, int], Bools]:
    """Each common word's row in a table that says to which languages it belongs."""
    lists = [frozenset(words.split()) for words in _COMMON.values()]
    words = sorted(frozenset().union(*lists))
    return {word: row for row, word in enumerate(words)}, np.array(
        [[w in each for each in lists] for w in words]
    )


@cache
def _telling_words(chosen: str) -> tuple[Bools, Bools]:
    """For each language, the words that speak for it against the chosen one, and the reverse."""
    places, belongs = _common_words()
    own = belongs[:, [_CODES.index(chosen)]] if chosen in _CODES else np.zeros((len(places), 1), bool)
    stop_words = get_language(chosen).stop_words
    # A lone Latin letter is as likely an initial, a variable or a grade.
    doubtful = np.array([[word in stop_words or (len(word) == 1 and word.isascii())] for word in places])
    return belongs & ~own & ~doubtful, own & ~belongs


def _other_scripts(collection: Collection, group: Ints, count: int) -> dict[int, str]:
    """The groups that are written mostly in a script that is not the chosen language's."""
    own = _SCRIPT_OF.get(collection.language.code, "LATIN")
    words, word = collection.vocabulary.words, collection.tokens.word
    if own == "LATIN" and collection.text.isascii():
        return {}
    scripts = [_script(each[-1]) if len(each) > 1 else "" for each in words]
    others = sorted(set(scripts) - _NO_SCRIPT - {own})
    if not others:
        return {}
    column = {script: place for place, script in enumerate([own, *others])}
    columns = np.array([column.get(script, -1) for script in scripts])[word]
    cells = (group * len(column) + columns)[columns >= 0]
    lengths = (collection.tokens.end - collection.tokens.start)[columns >= 0]
    letters = np.bincount(cells, lengths, count * len(column)).reshape(count, -1)
    foreign = letters[:, 1:].sum(axis=1)
    # Japanese mixes its own letters with Chinese ones.
    letters[:, [column[script] for script in ("HIRAGANA", "KATAKANA") if script in column]] *= 10
    mostly = marked((foreign >= MIN_LETTERS) & (foreign > letters[:, 0]))
    return {index: others[letters[index, 1:].argmax()] for index in mostly.tolist()}


@cache
def _script(letter: str) -> str:
    return unicodedata.name(letter, "").replace("-", " ").partition(" ")[0] if letter.isalpha() else ""
