"""The words that show where names begin and end."""

from functools import cache
from itertools import repeat
from typing import Final

import numpy as np

from conceptsum.arrays import Floats, Ints, find
from conceptsum.knowledge.codes import link_codes
from conceptsum.modelfile import Model
from conceptsum.text.collection import Collection

GIVEN: Final = 1  # a first name
COMMON: Final = 2  # often written in lower case
ROLE: Final = 4  # stands before a person's name
CALENDAR: Final = 8  # dates, times and amounts, which name nothing
PARTICLE: Final = 16  # a lower-case part of a surname
HEAD: Final = 32  # says what kind of thing a name is
SUFFIX: Final = 64  # ends a name, which is known without it too
OF: Final = 128
STATE: Final = 256
LETTER: Final = 512
ROYAL: Final = 1024  # a role that belongs to the name: "Queen Anne"
ARTICLE: Final = 2048
LOCATIVE: Final = 4096
EVERYDAY: Final = 8192  # mostly written in lower case
PROPER: Final = 16384  # in another language: a name in English text too
BEFORE_VERB: Final = 32768
AFTER_VERB: Final = 65536

_LISTS = {
    "": {
        ROLE: "dr prof mr mrs ms",
        PARTICLE: "al el bin ibn abu van von der den de del della di da dos du la le ter",
        SUFFIX: "inc corp co ltd llc plc gmbh ag jr sr",
    },
    "en": {
        ROLE: """miss sir dame lord lady madam president vice prime premier minister chancellor secretary
            senator sen sens representative rep reps congressman congresswoman governor gov mayor ambassador
            envoy speaker leader chairman chairwoman chair chief director executive officer ceo cfo
            commissioner superintendent spokesman spokeswoman spokesperson judge justice attorney prosecutor
            counsel sheriff detective det inspector general gen admiral adm colonel col major maj captain
            capt lieutenant lt sergeant sgt corporal cpl commander cmdr brig marshal pvt king queen prince
            princess emperor sheik sheikh pope cardinal archbishop bishop rev reverend father rabbi imam
            ayatollah professor doctor coach manager editor deputy aunt uncle""",
        CALENDAR: """monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays
            thursdays fridays saturdays sundays january february march april may june july august september
            october november december jan feb mar apr jun jul aug sep sept oct nov dec gmt utc est edt pst
            pdt cst cdt bst cet am pm ok million billion trillion percent""",
        HEAD: """university college school institute academy bank department ministry office bureau agency
            council committee commission board association society federation union league party front
            movement church museum center centre court lake mount fort cape port gulf bay isle hurricane
            typhoon cyclone storm operation act treaty flight parliament assembly army county saint st san
            santa north south east west new""",
        ROYAL: "king queen prince princess emperor pope lord lady",
        OF: "of for on",
        ARTICLE: "the",
        BEFORE_VERB: "i we you he she they who will would can could should must might not",
        AFTER_VERB: "the a an his its their our my your him them me",
        LOCATIVE: "in near outside from across",
    },
    "de": {
        ROLE: """herr frau präsident präsidentin kanzler kanzlerin bundeskanzler bundeskanzlerin minister
            ministerin bürgermeister bürgermeisterin professor professorin chef chefin sprecher
            sprecherin""",
        CALENDAR: """montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag januar februar
            märz april mai juni juli august september oktober november dezember uhr prozent jahr jahre
            jahren jahres tag tage tagen woche wochen monat monate monaten stunde stunden minuten million
            millionen milliarden ende anfang""",
        HEAD: "bad sankt vereinte vereinten vereinigte vereinigten",
    },
    "fr": {ROLE: "mme mlle monsieur madame président ministre"},
    "es": {ROLE: "sra señor señora don doña presidente ministro"},
}  # fmt: skip

# As American newspapers abbreviate them after the name of a town.
_STATES = """ala:alabama ariz:arizona ark:arkansas calif:california colo:colorado conn:connecticut
del:delaware fla:florida ga:georgia ill:illinois ind:indiana kan:kansas ky:kentucky la:louisiana md:maryland
mass:massachusetts mich:michigan minn:minnesota miss:mississippi mo:missouri mont:montana neb:nebraska
nev:nevada okla:oklahoma ore:oregon pa:pennsylvania tenn:tennessee tex:texas vt:vermont va:virginia
wash:washington wis:wisconsin wyo:wyoming n.c:north.carolina n.d:north.dakota n.h:new.hampshire n.j:new.jersey
n.m:new.mexico n.y:new.york r.i:rhode.island s.c:south.carolina s.d:south.dakota w.va:west.virginia"""
STATES: Final = {
    tuple(short.split(".")): full.split(".") for short, full in (pair.split(":") for pair in _STATES.split())
}


@cache
def _listed(language: str) -> dict[str, int]:
    classes = {short[0]: STATE for short in STATES} if language == "en" else {}
    for lists in _LISTS[""], _LISTS.get(language, {}):
        for kind, words in lists.items():
            for word in words.split():
                classes[word] = classes.get(word, 0) | kind
    return classes


def classify(collection: Collection, model: Model) -> tuple[Ints, Floats]:
    """For each word of a collection: its classes, and how often it is in lower case inside a sentence."""
    vocabulary, language = collection.vocabulary, collection.language.code
    listed = _listed(language)
    classes = np.fromiter(map(listed.get, vocabulary.words, repeat(0)), int, len(vocabulary.words))
    classes[np.fromiter(map(len, vocabulary.words), int, len(classes)) == 1] |= LETTER
    rows = find(model["words"], link_codes(vocabulary.word_hashes))
    classes |= (model["is_given"][rows] & (rows >= 0) & ~vocabulary.is_stop_word) * GIVEN
    # The table has all but the rarest ordinary words, so one that it lacks is more likely a name.
    lower = np.where(rows >= 0, model["lower_share"][rows] / 255, 0.2)
    proper = (lower < 0.1) | (classes & GIVEN > 0)
    if language != "en":  # many names are the same as in English; of other words nothing is known
        return classes | proper * PROPER, np.where(proper, 0.2, 0.55)
    return classes | (lower > 0.25) * COMMON | (lower > 0.6) * EVERYDAY, lower
