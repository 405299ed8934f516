"""Each kind of fault that a reader objects to."""

import pytest

import conceptsum
from conceptsum import Document
from support import EXAMPLE

TEXTS = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLE.iterdir())]
BUDGETS = range(30, 130, 12)
BEES = [
    "Beekeepers lost a third of their honeybee colonies last winter, a survey of apiaries found. Varroa "
    "mites and poor forage were the main causes of the colony losses. Beekeepers treat their hives "
    "against mites in autumn, but resistance to the treatments is growing.",
    "Honeybee colonies died in large numbers last winter, and beekeepers blame varroa mites. Mites weaken "
    "the bees in a hive by spreading viruses. Fruit growers who rent hives for pollination expect higher "
    "prices.",
    "Breeders are selecting honeybee queens whose colonies groom away varroa mites. Beekeepers who tried "
    "such queens lost fewer hives last winter. Honey yields from the resistant colonies were about "
    "average.",
]
HARBOUR = (
    "Harbour director Marta Lindqvist presented a plan to deepen the channel at a public meeting in the "
    "town hall on Monday. Dredging would let larger container ships reach the harbour at any tide. "
    "Fishing crews fear that silt from the dredging will smother the mussel beds east of the channel. "
    "Local shops hope for more trade from the crews of visiting ships. Engineers have surveyed the seabed "
    "twice since the spring and found mostly sand and soft clay. Money for the work would come from "
    "harbour fees and a regional grant. Councillors will vote in the autumn after a second round of "
    "public meetings in nearby villages. Similar work at two other ports took three years to finish and "
    "cost more than their councils expected. "
)
CORE = "dredging the harbour channel would bring larger container ships"


def analyse(text):
    return conceptsum.Summarizer().analyse(text)[0]


@pytest.mark.parametrize(
    "sentence",
    [
        f"But {CORE}.",
        f"She said that {CORE}.",
        f"Overall, {CORE}, she said.",
        f"This means that {CORE}.",
        f"Pilots also say that {CORE}.",
        f"They agree that {CORE}.",
        f"Critics, however, doubt that {CORE}.",
        f'"I think {CORE}."',
    ],
)
def test_a_sentence_that_leans_comes_only_after_the_one_before_it(sentence):
    text = HARBOUR + sentence
    assert analyse(text).leaning[-1]
    for words in BUDGETS:
        candidates = conceptsum.summarize(text, words=words).candidates
        assert candidates[-2].chosen or not candidates[-1].chosen


@pytest.mark.parametrize(
    "sentence",
    [
        "It is clear that the channel is too shallow.",
        "This year the channel silted up.",
        "In its report, the council backed the dredging.",
        "A pilot said he had run aground twice.",
        "Both shops and hotels want the ships.",
    ],
)
def test_a_sentence_that_only_looks_as_if_it_leans_stands_alone(sentence):
    assert not analyse(HARBOUR + sentence).leaning[-1]


@pytest.mark.parametrize(
    ("sentence", "before"),
    [(f"Lindqvist said {CORE}.", "Marta Lindqvist"), (f"The plan would mean that {CORE}.", "a plan")],
)
def test_a_surname_or_a_definite_phrase_follows_its_introduction(sentence, before):
    documents = ["Silt is choking the harbour. " * 4 + HARBOUR.split(". ", 1)[1] + sentence, HARBOUR]
    summaries = [conceptsum.summarize(documents, words=words, query=sentence).text for words in BUDGETS]
    assert any(sentence in text for text in summaries)
    for text in summaries:
        assert sentence not in text or before in text[: text.index(sentence)]


@pytest.mark.parametrize(
    "line",
    [
        "Dredging the harbour channel for container ships",
        "By Harbour Desk Staff.",
        "Photo: Container ships wait outside the harbour channel before the dredging.",
        "A container ship enters the harbour channel during the dredging (AP Photo).",
        "We use cookies to bring you news of the harbour channel and the dredging.",
        "Sign up for news of the dredging of the harbour channel.",
        "© 2031 Harbour Channel Dredging News.",
        "DREDGING OF THE HARBOUR CHANNEL FOR CONTAINER SHIPS GOES AHEAD.",
    ],
)
def test_furniture_is_left_out_even_if_every_document_has_it(line):
    halves = HARBOUR.split("Local shops")
    summary = conceptsum.summarize([f"{line}\n\n{halves[0]}", f"{line}\n\nLocal shops{halves[1]}"], words=70)
    assert [sentence.reason for sentence in summary.candidates if sentence.text == line] == ["noise"] * 2


@pytest.mark.parametrize(
    "layout", ["Site    Depth    Result\nEast    12       {}", "```\n# {}\ndepth = 12\n```"]
)
def test_tables_and_listings_in_plain_text_are_left_out(layout):
    row = f"Here {CORE}."
    summary = conceptsum.summarize(f"{layout.format(row)}\n\n{HARBOUR}", words=80)
    assert [sentence.reason for sentence in summary.candidates if row in sentence.text] == ["noise"]


def test_prose_about_cookies_and_photos_is_no_furniture():
    text = "Advertisers use cookies to track readers. By Friday the photo had spread. Copyright law is old."
    assert not analyse(text).furniture.any()


@pytest.mark.parametrize("marks", ['""', "“”", ("``", "''"), "‘’", "''"])
def test_half_a_quotation_is_left_out(marks):
    quotation = f"{marks[0]}Clearly {CORE}. Our town's harbour needs container ships,{marks[1]} a pilot said."
    summary = conceptsum.summarize(HARBOUR + "\n\n" + quotation, words=90)
    assert [sentence.chosen for sentence in summary.candidates[-2:]] == [False, False]
    assert analyse(HARBOUR + "\n\n" + quotation).quotes.half.nonzero()[0].tolist() == [8, 9]


def test_one_fact_in_other_words_comes_once():
    same = [
        "Dredging the harbour channel will let larger container ships dock at any tide.",
        "Larger container ships will dock at any tide after dredging of the harbour channel, pilots say.",
    ]
    summary = conceptsum.summarize([same[0] + " " + HARBOUR[:300], same[1] + " " + HARBOUR[300:]], words=110)
    assert sum(sentence.text in same for sentence in summary.sentences) <= 1


def test_syndicated_copies_do_not_outvote_the_rest():
    copies = [f"{TEXTS[2]}\nEdition {number} went to press late." for number in range(6)]
    plain = {sentence.text for sentence in conceptsum.summarize(TEXTS).sentences}
    flooded = conceptsum.summarize(TEXTS + copies).sentences
    assert sum(sentence.text in plain for sentence in flooded) >= len(plain) - 2
    assert sum(sentence.text in TEXTS[2] for sentence in flooded) <= 2


def test_an_off_topic_document_gives_nothing_and_is_named():
    summary = conceptsum.summarize([*TEXTS, Document(BEES[0], source="bees.txt")], words=300)
    assert {sentence.reason for sentence in summary.candidates if sentence.document == 4} == {"off topic"}
    assert summary.notices == ["bees.txt is off the topic of the other documents, and was left out"]


def test_a_query_can_ask_for_the_off_topic_document():
    summary = conceptsum.summarize([*TEXTS, BEES[0]], query="varroa mites")
    assert "mites" in summary.text
    assert not summary.notices


def test_each_real_theme_is_covered_and_kept_together():
    summary = conceptsum.summarize([*TEXTS[:2], *BEES, *TEXTS[2:]], words=70)
    about_bees = [sentence.document in (2, 3, 4) for sentence in summary.sentences]
    assert set(about_bees) == {False, True}
    assert about_bees == sorted(about_bees)
    assert not summary.notices


def test_one_document_keeps_its_order():
    starts = [sentence.start for sentence in conceptsum.summarize("\n\n".join(TEXTS), words=150).sentences]
    assert starts == sorted(starts)


def test_news_opens_with_a_main_event_and_goes_on_by_date():
    documents = [Document(text, date=f"2010-04-{14 + 2 * day}") for day, text in enumerate(TEXTS)][::-1]
    summary = conceptsum.summarize(documents, words=170)
    opener, *rest = summary.sentences
    assert opener.start < 100
    dates = [documents[sentence.document].date for sentence in rest if sentence.document != opener.document]
    assert dates == sorted(dates)
    assert len(set(dates)) > 1


def test_a_title_draws_the_summary_toward_its_subject():
    def score(title):
        candidates = conceptsum.summarize(Document(HARBOUR, title=title), words=25).candidates
        return next(sentence.score for sentence in candidates if "mussel" in sentence.text)

    assert score("Silt threatens mussel beds") > 1.2 * score("Engineers survey seabed")


def test_a_review_in_words_of_its_own_is_not_off_topic():
    reviews = [
        "The pizza crust was crisp, the tomato sauce tasted fresh, and our waiter brought extra "
        f"basil, olives and cheese to the table unasked on our {visit} dinner at this restaurant."
        for visit in ("first", "second", "birthday", "anniversary")
    ]
    other = (
        "Lovely lunch: mushroom soup, grilled chicken with spicy noodles, warm bread, a generous salad "
        "and delicious chocolate cake, all served quickly by friendly staff."
    )
    assert not conceptsum.summarize([*reviews, other], words=40).notices
    assert conceptsum.summarize([*reviews, HARBOUR], words=40).notices
