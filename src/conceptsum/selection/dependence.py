"""Which sentences lean on the one before them: by a connective, a pronoun or a bare quotation."""

import re
from typing import TYPE_CHECKING

import numpy as np

from conceptsum.arrays import Bools, marked, padded
from conceptsum.text.collection import Case, Collection
from conceptsum.text.english import HE_OR_SHE, IT_OR_THEY, REPORTING, any_of

if TYPE_CHECKING:
    from conceptsum.analysis import Analysis

# "This year" and "this paper" point at no earlier sentence.
_PRESENT = any_of("""
    year month week weekend morning afternoon evening summer winter spring fall autumn season
    paper article report study work document book chapter story guide note post page memo
""")
_PREPOSITION = any_of(r"in of for at on after with by to among despite under all all\sof none\sof")
_OPENINGS = {
    "en": rf"""
        but and or nor however yet so(?!\sfar|-) still also instead(?!\sof) meanwhile moreover furthermore
        nevertheless nonetheless thus therefore hence then otherwise likewise similarly consequently again
        additionally separately afterwards? indeed conversely accordingly even\sso by\scontrast since\sthen
        (?:besides|later|plus|further|second|third|finally|next|yes|no)(?=,) by\sthen as\sa\sresult(?!\sof)
        in\s(?:addition|contrast|response)(?!\sto|\swith) in\s(?:fact|turn|other\swords|the\smeantime)
        for\s(?:example|instance) at\sthe\ssame\stime on\sthe\sother\shand another others?
        the\s(?:latter|others?|rest(?!\sof)|two) both(?![^,]{{1,40}}\sand) neither(?![^,]{{1,40}}\snor)
        (?:{_PREPOSITION}\s)?(?:this(?!\s{_PRESENT})|these(?!\sdays)|those(?!\swho)|that|such)
    """,
    "de": "aber und doch jedoch auch außerdem zudem deshalb daher dabei damit dann dies(?:e[mnrs]?)? er sie",
    "fr": r"mais et cependant pourtant toutefois donc ainsi puis cela ces celui ils?(?!\sy|\sfaut) elles?",
    "es": r"pero y sin\sembargo además también por\seso así entonces esto eso él ella ellos ellas sus?",
    "ru": r"но и а однако также поэтому кроме\sтого при\sэтом затем это он она они его её их",
}
_LEANING = {code: re.compile(rf"\W*{any_of(words)}\b", re.IGNORECASE) for code, words in _OPENINGS.items()}
_DEMONSTRATIVE = re.compile(r"(?:this|these) (?!is|was|are|were|has|have|will)", re.IGNORECASE)
# "In its report, the bank...", and "It is clear that...".
_NO_ANTECEDENT = re.compile(
    r"(?:in|for|on|with|despite) (?:its|their) [^,]{1,60}, (?!it\b|they\b)"
    r"|(?:\w+,? )?it(?:['’]s| is| was| has been| would be| will be| seems| appears| remains| took| takes)"
    r"(?: [\w'’-]+){0,4}? "
    r"(?:that|whether|if|how|why|what|(?:possible|hard|difficult|easy|important|time) to)\b",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r"(?!(?:after|later|earlier|under|over|other|another|never|however|whether|went)$)"
    + any_of("""
    .{2,}(?:er|or|ist|[ae]nt|man|ian|ess|ee) man woman boy girl child son wife husband king queen pope prince
    chief judge official suspect victim guy lady star teen friend nurse coach pilot baby person .*one
    """)
)
_ALSO = frozenset(["also"])
_TURNING = frozenset(["however", "though", "meanwhile", "therefore", "nevertheless"])
_COMMA = re.compile(",")


def find_leaning(analysis: "Analysis") -> Bools:
    """The sentences that a reader cannot follow without the one before."""
    collection = analysis.collection
    sentences = collection.sentences
    leaning = np.zeros(len(sentences), bool)
    if pattern := _LEANING.get(collection.language.code):
        leaning |= [pattern.match(text) is not None for text in sentences.texts]
        # "This hotel" at the top of a review points at its subject, not at earlier text.
        for sentence in marked(leaning & (analysis.depth == 0)).tolist():
            leaning[sentence] = not _DEMONSTRATIVE.match(sentences.texts[sentence])
    if collection.language.code == "en":
        leaning[collection.tokens.sentence[_dangling(collection, analysis.quotes.inside)]] = True
    unattributed = collection.per_sentence(~analysis.quotes.inside) == 0
    return leaning | (unattributed & (analysis.depth > 0))


def _dangling(collection: Collection, quoted: Bools) -> Bools:
    """The pronouns and connectives that nothing earlier in their sentence can stand behind."""
    tokens, sentences = collection.tokens, collection.sentences
    first, rank = sentences.first[tokens.sentence], tokens.position

    def none_before(flags: Bools) -> Bools:
        counts = flags.astype(np.intp)
        counts = counts.cumsum() - counts
        return counts == counts[first]

    lower_case = np.zeros(len(collection.vocabulary.words), bool)
    lower_case[tokens.word[tokens.case == Case.LOWER]] = True
    name = tokens.is_capital & ~tokens.is_stop
    name &= (rank > 0) | ~lower_case[tokens.word]
    after_comma = collection.follows(_COMMA)
    personal = collection.is_word(HE_OR_SHE)
    dangling = personal & none_before(name)
    # "In her first speech, Smith..." names the person right after.
    dangling &= ~(collection.is_word(frozenset(["his", "her"])) & (rank > 0) & (rank < 3) & (
        collection.per_sentence(name & after_comma)[tokens.sentence] > 0
    ))  # fmt: skip
    words = collection.vocabulary.words
    for token in marked(dangling & (rank > 0)).tolist():
        earlier = tokens.word[first[token] : token].tolist()
        dangling[token] = not any(_PERSON.fullmatch(words[word]) for word in earlier)
    # In "..., he said" the speaker is never someone named in the claim.
    speaker = personal & after_comma & padded(collection.is_word(REPORTING), False)[1:]
    dangling |= speaker & ~quoted

    impersonal = collection.is_word(IT_OR_THEY) & none_before(~tokens.is_stop) & (tokens.case != Case.UPPER)
    for token in (impersonal & (rank < 3)).nonzero()[0].tolist():
        impersonal[token] = not _NO_ANTECEDENT.match(sentences.texts[tokens.sentence[token]])
    turning = collection.is_word(_TURNING) & after_comma & padded(after_comma, True)[1:]
    adding = collection.is_word(_ALSO) & (rank < 12) & ~quoted & (sentences.position > 0)[tokens.sentence]
    return dangling | impersonal | turning | adding
