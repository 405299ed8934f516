import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum.store.page import Site
from conceptsum.store.rows import pack_links, unpack_links
from conceptsum.store.wikitext import MAX_PARAGRAPH, first_paragraph, links, parse_page

SITE = Site(namespaces=frozenset({"datei"}))
SENTENCE = "'''Velmora''' is an island in the north."


@pytest.mark.parametrize(
    "before",
    [
        "{{Infobox|a={{nested|{{deep}}}}\n\n|b=[[x|y]]\n}}\n",
        "<!-- A note to editors, which is long.\n\nIt goes on. -->",
        "[[File:A.jpg|thumb|A view of [[Port Druin|the port]] at dusk.]]\n",
        "[[Datei:A.jpg|mini|Der Hafen am Abend, von Süden.]]",
        '{| class="box"\n|-\n| A cell with a sentence in it.\n{|\n| inner\n|}\nMore of it, as prose.\n|}\n',
        "<table><tr><td>\nA cell with a sentence in it.\n</td></tr></table>\n",
        ":''For the poet, see [[Druin]].''\n",
        "''This page is on the island, and not the ship.''\n",
        "For other uses, see [[Velmora (ship)]].\n\n",
        "__NOTOC__\n",
        "{{stub}}\n== Overview ==\n",
    ],
)
def test_what_stands_before_the_paragraph_is_passed_over(before):
    text = f"{before}{SENTENCE}\n\nA second paragraph follows it."
    assert first_paragraph(text, SITE) == "Velmora is an island in the north."


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("'''A''' is a [[sea|''cold'' sea]] of [[fjord]]s.", "A is a cold sea of fjords."),
        ("'''A'''<ref name=x/> is old.<ref>{{cite|t=B}} p. 4</ref> It is.", "A is old. It is."),
        ("'''A''' ({{IPA|a}}; born 1950) is a poet.", "A (born 1950) is a poet."),
        ("'''A''' ({{IPA|a}}) is a poet {{fact}}.", "A is a poet."),
        ("'''A''' is {{convert|5|to|8|km|mi|abbr=on}} long.", "A is 5 to 8 km long."),
        ("{{nihongo|'''A'''|あ}} ({{lang|fr|[[eau|l'eau]]}}) is wet.", "A (l'eau) is wet."),
        ("'''A''' (born {{birth date|1950|3|04|df=y}}) is a poet.", "A (born 4 March 1950) is a poet."),
        ("'''A''' is R&amp;D&nbsp;work<br/>on H<sub>2</sub>O.", "A is R&D work on H2O."),
        ("'''A''' is at [https://a.example the site][https://b.example].", "A is at the site."),
        ("''A'''s crew of four\nis small.[[Category:Ships]][[de:A]]", "A's crew of four is small."),
        ("'''A''' holds when x < 3 and y > 2.", "A holds when x < 3 and y > 2."),
        ("'''A''' (pronounced {{IPA|a}}) is a poet.", "A is a poet."),
        (
            "'''A''' ({{IPA|a}}, or {{IPA|b}}; French: {{IPA|c}}, born 1950) is a poet.",
            "A (born 1950) is a poet.",
        ),
        ("'''A''' ({{lang-az|B}} {{IPA|b}}), a poet, sang or hummed.", "A (B), a poet, sang or hummed."),
        ("'''A''' ({{OldStyleDate|2 May|1905|19 April}} – 1982) sang.", "A (2 May 1905 – 1982) sang."),
        ("{{only a box}}", ""),
    ],
)
def test_paragraphs_read_as_plain_text(wikitext, expected):
    assert first_paragraph(wikitext, SITE) == expected


def test_a_long_paragraph_ends_at_a_sentence():
    paragraph = first_paragraph("This sentence is said again. " * 500, SITE)
    assert MAX_PARAGRAPH - 30 < len(paragraph) <= MAX_PARAGRAPH
    assert paragraph.endswith("again.")


def test_links_have_the_wikis_spelling_and_the_readers_anchor():
    text = (
        "[[fjord]]s [[port_Druin#History|the ''port'']] [[AT&amp;T]] [[Star Trek: Voyager]] [[#Top|up]] "
        "[[File:A.jpg|near [[Velmora]]]] [[category:X]] [[:Category:Y|y]] [[fr:Île]] [[wikt:sea|sea]] "
        "[[Datei:B.png]] <!-- [[Hidden]] --> <nowiki>[[Shown]]</nowiki> {{box|[[море]]м}}"
    )
    assert links(text, SITE) == [
        ("Fjord", "fjords"), ("Port Druin", "the port"), ("AT&T", "AT&T"),
        ("Star Trek: Voyager", "Star Trek: Voyager"), ("Velmora", "Velmora"), ("Море", "морем"),
    ]  # fmt: skip
    assert links("[[iPod]]", Site(capitalises=False)) == [("iPod", "iPod")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{Disambiguation|geo}}", True), ("{{hndis|Druin}}", True), ("{{Place name disambiguation}}", True),
        ("{{Begriffsklärung}}", True), ("{{неоднозначность}}", True), ("__DISAMBIG__", True),
        ("'''Druin''' may refer to:\n* [[A]]", True), (SENTENCE + "{{disambiguation needed}}", False),
        ("{{dablink|See B}}" + SENTENCE, False), (SENTENCE + "<!-- {{disambig}} -->", False),
    ],
)  # fmt: skip
def test_disambiguation_pages(text, expected):
    assert parse_page("Druin", text, SITE).disambiguation is expected


def test_redirects():
    assert parse_page("A", "#redirect:[[port_Druin#Quay]] {{R}}", SITE).redirect == "Port Druin"
    assert parse_page("A", "#WEITERLEITUNG [[Hafen]]", SITE).redirect == "Hafen"
    assert parse_page("A", "#REDIRECT [[Category:Ports]]", SITE).redirect == ""
    assert parse_page("A", SENTENCE, SITE).redirect is None


PIECES = [
    "{{",
    "}}",
    "[[",
    "]]",
    "|",
    "''",
    "'''",
    "<ref>",
    "</ref>",
    "<!--",
    "-->",
    "\n",
    "{|",
    "|}",
    "&#10;",
]


@given(st.lists(st.sampled_from([*PIECES, "lang|", "convert", "Some words here. ", "x"]), max_size=40))
def test_any_markup_gives_a_clean_line_and_links_that_can_be_stored(pieces):
    page = parse_page("A", "".join(pieces), SITE)
    assert not any(mark in page.paragraph for mark in ("{{", "}}", "[[", "]]", "''", "<ref", "<!--", "\n"))
    assert unpack_links(pack_links(page.links)) == page.links


@pytest.mark.parametrize("piece", ["{{a|", "[[a|", "<ref>", "<ref ", "<!--", "{|\n", "( ,", ", ", "[//", "'"])
def test_a_large_page_of_broken_markup_is_still_read(piece):
    page = parse_page("A", f"{SENTENCE}\n{piece * 50_000}", SITE)
    assert page.paragraph.startswith("Velmora is an island in the north.")
