"""The HTML page, in a real browser."""

from importlib.util import find_spec
from itertools import combinations

import pytest

import conceptsum
from browser import CHROMIUM, DESKTOP, PHONE, chromium
from conceptsum.document import Document
from support import EXAMPLE, require

CURRENT = "#reader [aria-current]"


@pytest.fixture(scope="module")
def browser():
    require(CHROMIUM and find_spec("playwright"), "needs Playwright, and Chromium on PATH")
    with chromium() as started:
        yield started


@pytest.fixture
def show(browser, tmp_path):
    """Open a summary's page from a file. It must ask for nothing else, and log no error."""
    pages, problems = [], []

    def opened(summary, viewport=DESKTOP, **options):
        path = tmp_path / f"{len(pages)}.html"
        path.write_text(summary.render("html"), encoding="utf-8")
        page = browser.new_page(viewport=viewport, offline=True, **options)
        page.set_default_timeout(20_000)
        pages.append(page)
        page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda problem: problems.append(problem))
        page.goto(path.as_uri())
        return page

    opened.problems = problems
    yield opened
    for page in pages:
        page.close()
    assert problems == []


def words(page, selector):
    return " ".join(page.inner_text(selector).split())


def in_view(page, selector):
    """Whether the start of an element is what a finger would touch there."""
    return page.locator(selector).evaluate(
        """element => {
            const { x, y, height } = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(x + 4, y + Math.min(height / 2, 8)));
        }"""
    )


def test_choosing_a_sentence_shows_it_in_its_source_with_its_reasons(show, flood):
    page = show(flood)
    page.click("#summary li:nth-child(2) button")
    assert words(page, CURRENT) == "2Each 🚧 Levee near Koblenz held (as expected) through the night."
    assert words(page, f"{CURRENT} del") == "(as expected)"
    why = words(page, "#why")
    for fact in ["report.pdf, page 2", "Answers Did the banks hold?", "coverage +2.00", "paragraph −0.25"]:
        assert fact in why
    assert "Concepts that it adds Levee 20.0% Elsewhere in the summary Koblenz 30.0%" in why


@pytest.mark.parametrize("viewport", [{"width": 1366, "height": 768}, PHONE])
def test_the_score_and_all_its_parts_show_without_scrolling(show, viewport):
    summary = conceptsum.summarize(EXAMPLE, query="Why is ash dangerous?")
    page = show(summary, viewport)
    page.click("#summary li:nth-child(1) button")
    assert all(name in words(page, ".parts") for name in summary.sentences[0].parts)
    assert in_view(page, ".parts thead th") and in_view(page, ".parts .small span:last-child")


def test_the_sources_are_whole_marked_and_shaded(show, flood):
    page = show(flood)
    mentions = ["Rhine", "Koblenz", "Rhine", "Levee", "Koblenz", "Pump Team Seven", "Levee"]
    assert page.locator(".mention").all_inner_texts() == mentions
    opacity = "spans => spans.map(span => parseFloat(getComputedStyle(span).backgroundColor.split(',')[3]))"
    shades = page.locator(".sentence:not(.kept)").evaluate_all(opacity)
    assert shades == sorted(shades, reverse=True) and shades[0] > shades[-1]
    page.click(".sentence:has(.tag:text('repeated'))")
    assert "Left out: repeated" in words(page, "#why")
    page.evaluate("document.querySelectorAll('#reader :is(.rank, .tag, h3)').forEach(e => e.remove())")
    assert words(page, "#reader").split() == " ".join(d.text for d in flood.documents).split()


def test_choosing_a_concept_shows_its_paragraph_credit_and_sentences(show, flood):
    page = show(flood)
    page.click(".node[aria-label^='Rhine'] circle")
    assert flood.concepts[0].description in words(page, "#concept")
    assert page.get_attribute("#concept a:text('Wikipedia')", "href") == flood.concepts[0].url
    assert "CC BY-SA" in words(page, "#concept")
    assert page.locator(".mention.lit").all_inner_texts() == ["Rhine", "Rhine"]
    page.click("#concept li:nth-child(2) button")
    assert "The Rhine rose by two metres." in words(page, CURRENT)
    page.click(".node[aria-label^='Levee'] circle")
    assert page.get_attribute("#concept a", "href") == flood.concepts[2].url
    assert "CC BY-SA" not in words(page, "#concept"), "a glossary's definition is not Wikipedia's"


def test_a_glossarys_definition_is_not_credited_to_the_article_that_it_links(show, flood):
    flood.concepts[0].in_glossary = True
    page = show(flood)
    page.click(".node[aria-label^='Rhine'] circle")
    assert page.get_attribute("#concept a", "href") == flood.concepts[0].url
    assert "CC BY-SA" not in words(page, "#concept")


def test_everything_works_by_keyboard(show, flood):
    page = show(flood)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def tab_to(selector):
        for _ in range(30):
            press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    press("Tab", "Tab", "Enter")
    assert "Sentence 2 of the summary" in words(page, "#why")
    tab_to(".node")
    press("Enter")
    assert words(page, "#concept:focus h3") == "Rhine"
    press("Escape")
    assert page.locator(".node:focus").count() == 1
    tab_to(".sentence")
    press("ArrowDown")
    assert "log.csv, row 4" in words(page, "#why")
    press("Tab", " ")
    assert words(page, "#concept h3") == "Pump Team Seven"


def test_a_phone_goes_to_the_source_and_back_without_scrolling_sideways(show, flood):
    flood.documents[2] = Document(flood.documents[2].text + " " + "x" * 300, source="y" * 300)
    page = show(flood, PHONE, is_mobile=True, has_touch=True)
    page.tap("#summary li:nth-child(2) button")
    assert in_view(page, CURRENT) and in_view(page, "#why h3")
    for panel in ("html", "#reader", "#why"):
        assert page.locator(panel).evaluate("panel => panel.scrollWidth") <= PHONE["width"]
    page.tap("#back")
    assert in_view(page, "#summary button:focus")


CONTRAST = """selector => {
    const element = document.querySelector(selector), layers = [];
    for (let e = element; e; e = e.parentElement) layers.unshift(getComputedStyle(e).backgroundColor);
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const luminance = colours => {
        for (pen.fillStyle of colours) pen.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => ((v / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    return luminance(layers) / luminance([getComputedStyle(element).color]);
}"""


@pytest.mark.parametrize(("scheme", "power"), [("light", 1), ("dark", -1)])
def test_text_has_wcag_contrast_in_light_and_dark(show, flood, scheme, power):
    page = show(flood, color_scheme=scheme)
    for selector in [
        "h1",
        ".quiet",
        "#summary cite",
        ".sentence.kept",
        ".sentence:not(.kept)",
        "del",
        ".tag",
    ]:
        assert page.evaluate(CONTRAST, selector) ** power >= 4.5, selector


def test_markup_stays_text_and_only_web_addresses_are_links(show, markup):
    page = show(markup)
    page.click("#left-out summary")
    page.click(".node:nth-of-type(1) circle")
    for panel in ["#summary", "#reader", "#why", "#concept", "#left-out", ".notices", ".query"]:
        assert "</script><img src=x onerror=alert(1)> <!-- <b>x</b> &amp;" in words(page, panel), panel
    assert "javascript:alert(1)" in words(page, "#concept")
    assert page.locator("img, a").count() == 0
    page.click(".node:nth-of-type(2) circle")
    assert page.get_attribute("a", "href") == "https://wiki.example/%22%3E%3Ci%3Ea%20b"


def test_the_policy_stops_what_the_page_did_not_bring(show, flood):
    page = show(flood)
    blocked = page.evaluate(
        """new Promise(done => {
            addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
            new Image().src = "data:image/gif,";
        })"""
    )
    assert blocked == "img-src"
    page.close()
    show.problems.clear()


def test_the_summary_can_be_read_without_javascript(show, flood):
    page = show(flood, java_script_enabled=False)
    assert flood.sentences[1].text in words(page, "main")
    assert not page.is_visible("#sources")


def test_a_single_sentence_without_concepts_makes_a_page(show, build):
    page = show(build([Document(""), Document("Hello there.")], [0]))
    assert words(page, CURRENT) == "1Hello there."
    assert not page.is_visible("#concepts")


@pytest.mark.parametrize("shape", ["reviews", "one paragraph"])
def test_a_large_input_keeps_the_page_small_and_every_sentence_in_reach(show, build, shape):
    lines = [f"The Rhine rose {number} times." for number in range(20_000)]
    documents = [Document(line) for line in (lines if shape == "reviews" else [" ".join(lines)])]
    page = show(build(documents, [3, 19_990], [("Rhine", None, None)]))
    page.click(".node circle")
    page.click("#summary li:nth-child(2) button")
    assert lines[19_990] in words(page, CURRENT) and in_view(page, CURRENT)
    page.fill("#find", "ROSE 12345")
    page.keyboard.press("Enter")
    assert lines[12_345] in words(page, CURRENT)
    page.click("[aria-label='Later part']")
    page.press(CURRENT, "ArrowUp")
    assert lines[12_799] in words(page, CURRENT)
    assert page.evaluate("document.querySelectorAll('*').length") < 10_000


def test_a_long_summary_leaves_the_concepts_in_reach(show, build):
    page = show(build([Document("The Rhine rose. " * 900)], range(0, 900, 3), [("Rhine", None, None)]))
    assert in_view(page, "#concepts-heading")
    for key in ["Tab", "ArrowDown", "ArrowDown", "Tab"]:
        page.keyboard.press(key)
    assert "Sentence 3 of the summary" in words(page, "#why")
    assert page.locator("#left-out summary:focus").count() == 1


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_example_s_network_is_legible_and_sized_by_weight(show, viewport):
    page = show(conceptsum.summarize(EXAMPLE), viewport)
    boxes = page.locator(".node rect").evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
    assert len(boxes) >= 12
    assert all(box["left"] >= 0 and box["right"] <= viewport["width"] for box in boxes)
    for a, b in combinations(boxes, 2):
        assert (
            a["right"] <= b["left"]
            or b["right"] <= a["left"]
            or a["bottom"] <= b["top"]
            or b["bottom"] <= a["top"]
        )
    radii = page.locator(".node circle").evaluate_all("all => all.map(e => e.r.baseVal.value)")
    assert radii == sorted(radii, reverse=True) and radii[0] > radii[-1]
    assert page.locator("#network line").count() >= len(boxes) / 2
