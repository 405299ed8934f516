"""Which sentences lean on the one before them: by a connective, a pronoun or a bare quotation."""

import re
from typing import TYPE_CHECKING

import numpy as np

from conceptsum.arrays import Bools, Ints
from conceptsum.text.collection import Case, Collection
from conceptsum.text.english import HE_OR_SHE, IT_OR_THEY, REPORTING

if TYPE_CHECKING:
    from conceptsum.analysis import Analysis

_TIME = "(?:year|month|week|weekend|morning|afternoon|evening|summer|winter|spring|fall|autumn|season)"
_SELF = "(?:paper|article|report|study|work|document|book|chapter|story|guide|note|post|page|memo)"
_OPENINGS = {
    "en": rf"""but|and|or|nor|however|yet|so(?!\ far|-)|still|also|instead(?!\ of)|meanwhile|moreover|furthermore
        |nevertheless|nonetheless|thus|therefore|hence|then|besides(?=,)|otherwise|likewise|similarly|consequently
        |additionally|separately|afterwards?|later(?=,)|indeed|again|plus(?=,)|further(?=,)|conversely|accordingly
        |in\ (?:addition(?!\ to)|fact|contrast(?!\ (?:to|with))|response(?!\ to)|turn|other\ words|the\ meantime)
        |as\ a\ result(?!\ of)|for\ (?:example|instance)|at\ the\ same\ time|on\ the\ other\ hand|even\ so|by\ contrast
        |since\ then|by\ then|(?:second|third|finally|next|yes|no)(?=,)|the\ (?:latter|others?|rest(?!\ of)|two(?=\ [a-z]))
        |(?:(?:in|of|for|at|on|after|with|by|to|among|despite|under|all|all\ of|none\ of)\ )?
            (?:this(?!\ (?:{_TIME}|{_SELF}))|these(?!\ days)|those(?!\ who)|that|such)
        |another|others?|both(?!\ [^,]{{1,40}}\ and)|neither(?!\ [^,]{{1,40}}\ nor)""",
    "de": "aber|und|doch|jedoch|auch|außerdem|zudem|deshalb|daher|dabei|damit|dann|dies|diese[mnrs]?|er|sie|ihre?",
    "fr": "mais|et|cependant|pourtant|toutefois|donc|ainsi|puis|cela|ceci|cette|ces|celui|celle|ils?(?! (?:y|faut))|elles?",
    "es": "pero|y|sin embargo|además|también|por eso|así|entonces|esto|eso|él|ella|ellos|ellas|sus?",
    "ru": "но|и|а|однако|также|поэтому|кроме того|при этом|затем|это|он|она|они|его|её|их",
}
_LEANING = {
    code: re.compile(rf"\W*(?:{words})\b", re.IGNORECASE | (re.VERBOSE if code == "en" else 0))
    for code, words in _OPENINGS.items()
}
_DEMONSTRATIVE = re.compile(r"(?:this|these) (?!is|was|are|were|has|have|will)", re.IGNORECASE)
# "It is clear that...", and "In its report, the bank...".
_NO_ANTECEDENT = re.compile(
    r"(?:in|for|on|with|despite) (?:its|their) [^,]{1,60}, (?!it\b|they\b)|(?:\w+,? )?it(?:['’]s| is| was| has been| would be| will be| seems| appears| remains| took| takes)"
    r"(?: [\w'’-]+){0,4}? (?:that|whether|if|how|why|what|(?:possible|hard|difficult|easy|important|time|\w+ier) to)\b",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r".{2,}(?:er|or|ist|[ae]nt|man|ian|ess|ee)$|man|woman|boy|girl|child|son|wife|husband|king|queen|pope|prince"
    r"|chief|judge|official|suspect|victim|guy|lady|star|teen|friend|nurse|coach|pilot|baby|person|one|.+one"
)
_NO_PERSON = frozenset("after later earlier under over other another never however whether went for".split())
_TURNING = frozenset(["however", "though", "meanwhile", "therefore", "nevertheless"])
SHORTEST_NARRATION = 120
_THE, _THESE = frozenset(["the"]), frozenset(["these"])
# Up to two modifiers and a noun, and then no "of" or the like that would say which one is meant.
_SUBJECT = re.compile(
    r"""\s+(?:(?!(?:of|in|for|at|on|to|by|that|who|and|first|only|most|\w+est)\s)[a-z\d][\w-]*\s+){0,2}?(?P<noun>[a-z]{3,})
    (?:,|['’]s\s|\s+(?:[a-z]+ed|is|was|are|were|has|have|had|will|would|could|can|may|does|did|also|said|says|shows
        |found|came|comes|took|made|began|left|went|fell|rose|includes?)\b)""",
    re.VERBOSE,
)
_POINTED_AT = re.compile(r"\s+(?P<noun>[a-z]{3,})\b")
_UNIQUE = frozenset(
    "government police world weather public economy sun moon earth internet press days".split()
)
_PARTICLES = frozenset("al el bin ben van von de del der di da du la le o mc st".split())
_OFFICES = frozenset(
    "the president minister chancellor king queen prince princess pope emperor senator sen governor gov mayor "
    "secretary judge justice general gen captain professor chairman premier".split()
)
_COMMA = re.compile(",")


def find_leaning(analysis: "Analysis") -> Bools:
    """The sentences that a reader cannot follow without the one before."""
    collection = analysis.collection
    sentences = collection.sentences
    leaning = np.zeros(len(sentences), bool)
    if pattern := _LEANING.get(collection.language.code):
        leaning |= [pattern.match(text) is not None for text in sentences.texts]
        # "This hotel" at the top of a review points at its subject, not at earlier text.
        for sentence in np.flatnonzero(leaning & (analysis.depth == 0)).tolist():
            leaning[sentence] = not _DEMONSTRATIVE.match(sentences.texts[sentence])
    if collection.language.code == "en":
        leaning[collection.tokens.sentence[_dangling(collection, analysis.quotes.inside)]] = True
    unattributed = collection.per_sentence(~analysis.quotes.inside) == 0
    return leaning | (unattributed & (analysis.depth > 0))


def find_definite(analysis: "Analysis") -> Ints:
    """The nouns of phrases such as "The plan was..." and "of these fish", which take an earlier mention as read."""
    collection = analysis.collection
    sentences, tokens = collection.sentences, collection.tokens
    # In a review, "the battery" needs no introduction.
    continuing = (analysis.depth > 0) & (analysis.document_words[sentences.document] >= SHORTEST_NARRATION)
    opening = collection.is_word(_THE)
    opening[opening] = sentences.first[tokens.sentence[opening]] == opening.nonzero()[0]
    nouns = []
    for token in ((opening | collection.is_word(_THESE)) & continuing[tokens.sentence]).nonzero()[0].tolist():
        sentence = tokens.sentence[token]
        phrase = (_SUBJECT if opening[token] else _POINTED_AT).match(collection.text, tokens.end[token])
        if phrase and phrase["noun"] not in _UNIQUE:
            noun = int(tokens.start.searchsorted(phrase.start("noun")))
            said_before = tokens.stem[noun] in tokens.stem[sentences.first[sentence] : token]
            if noun < sentences.stop[sentence] and not tokens.is_stop[noun] and not said_before:
                nouns.append(noun)
    return np.array(nouns, np.int64)


def name_forms(analysis: "Analysis") -> tuple[Bools, Bools]:
    """Which mentions call a person by one name alone, where the full name is known; and which give it."""
    collection, mentions, concepts = analysis.collection, analysis.links.mentions, analysis.links.concepts
    person = concepts.is_person[mentions.concept]
    if not person.any():
        return person, person
    particle = collection.is_word(_PARTICLES)
    is_single = mentions.stop - mentions.first - particle[mentions.first] <= 1
    full = person & ~is_single & ~analysis.furniture[mentions.sentence]
    # "President Lincoln" says who is meant, and "the Disney parks" means no person.
    introduced = collection.is_word(_OFFICES)[mentions.first - 1]
    bare = person & is_single & mentions.is_short & ~introduced
    has_full = np.zeros(len(concepts), bool)
    named_in = set(zip(mentions.sentence[full].tolist(), mentions.concept[full].tolist(), strict=True))
    has_full[mentions.concept[full]] = True
    bare &= has_full[mentions.concept]
    bare[bare] = [
        pair not in named_in
        for pair in zip(mentions.sentence[bare].tolist(), mentions.concept[bare].tolist(), strict=True)
    ]
    return bare, full


def _dangling(collection: Collection, quoted: Bools) -> Bools:
    """The pronouns and connectives that nothing earlier in their sentence can stand behind."""
    tokens, sentences = collection.tokens, collection.sentences
    first = sentences.first[tokens.sentence]
    rank = np.arange(len(tokens)) - first

    def before(flags: Bools) -> Ints:
        counts = np.cumsum(flags) - flags
        return counts - counts[first]

    lower_case = np.zeros(len(collection.vocabulary.words), bool)
    lower_case[tokens.word[tokens.case == Case.LOWER]] = True
    name = (tokens.case != Case.LOWER) & (tokens.case != Case.DIGIT) & ~tokens.is_stop
    name &= (rank > 0) | ~lower_case[tokens.word]
    after_comma = collection.follows(_COMMA)
    personal = collection.is_word(HE_OR_SHE)
    dangling = personal & (before(name) == 0)
    # "In her first speech, Smith..." names the person right after.
    dangling &= ~(collection.is_word(frozenset(["his", "her"])) & (rank > 0) & (rank < 3) & (
        collection.per_sentence(name & after_comma)[tokens.sentence] > 0
    ))  # fmt: skip
    words = collection.vocabulary.words
    for token in np.flatnonzero(dangling & (rank > 0)).tolist():
        earlier = tokens.word[first[token] : token].tolist()
        dangling[token] = not any(
            _PERSON.fullmatch(words[word]) for word in earlier if words[word] not in _NO_PERSON
        )
    # In "..., he said" the speaker is never someone named in the claim.
    speaker = personal & after_comma & np.append(collection.is_word(REPORTING)[1:], False)
    dangling |= speaker & ~quoted

    impersonal = collection.is_word(IT_OR_THEY) & (before(~tokens.is_stop) == 0) & (tokens.case != Case.UPPER)
    for token in (impersonal & (rank < 3)).nonzero()[0].tolist():
        impersonal[token] = not _NO_ANTECEDENT.match(sentences.texts[tokens.sentence[token]])
    turning = collection.is_word(_TURNING) & after_comma & np.append(after_comma[1:], True)
    return dangling | impersonal | turning
