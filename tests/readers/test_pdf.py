import textwrap
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest

import article
from browser import CHROMIUM, chromium
from conceptsum.errors import InputError
from conceptsum.readers import gather
from support import require


@pytest.fixture
def path(tmp_path):
    return tmp_path / "report.pdf"


def lines(texts, top=100, left=72, size=11):
    return [(text, left, top + 14 * place, size, "Times-Roman") for place, text in enumerate(texts)]


def text_of(path):
    return gather(path)[0][0].text


@pytest.mark.parametrize("lines_a_page", [9, 12, 16, 21, 30, 45])
def test_page_breaks_may_fall_anywhere(path, lines_a_page):
    article.write_pdf(path, lines_a_page)
    assert text_of(path) == article.TEXT


def test_places_are_cited_by_page_and_blank_pages_count(path):
    wrapped = textwrap.wrap(article.PARAGRAPHS[0], 70)
    article.write_pages(path, [lines(wrapped[:2]), [], lines(wrapped[2:])])
    (document,), _ = gather(path)
    assert document.text == article.PARAGRAPHS[0]
    assert document.cite(0, document.text.index(wrapped[1])) == f"{path}, page 1"
    assert document.cite(0, document.text.index(wrapped[2])) == f"{path}, page 3"


def test_footnotes_and_captions_do_not_cut_a_sentence(path):
    wrapped = textwrap.wrap(article.PARAGRAPHS[1], 70)
    first = lines(wrapped[:2]) + lines(["1 The rain gauge stood by the river."], top=640, size=8)
    article.write_pages(path, [first, lines(["Figure 2: The wall."]) + lines(wrapped[2:], top=300)])
    assert text_of(path) == article.PARAGRAPHS[1]


def test_hyphens_at_line_ends_are_judged_by_the_other_words(path):
    broken = [
        "The landslide closed a well-known line, and then another land-",
        "slide struck the hill below the castle, where the old and well-",
        "known wall had stood for years without any repair by the engi-",
        "neers of the city.",
    ]
    article.write_pages(path, [lines(broken)])
    text = text_of(path)
    assert "another landslide" in text and "and well-known wall" in text and "the engineers" in text


def test_lines_that_only_resemble_running_heads_stay(path):
    pages = [[f"Tram {number} ran on day {day}." for number in range(5)] for day in (1, 2, 3, 3)]
    article.write_pages(path, [lines(page, top=72) for page in pages])
    assert text_of(path).split() == " ".join(line for page in pages for line in page).split()


def test_a_tall_last_cell_of_a_table_is_left_out_whole(path):
    wrapped = textwrap.wrap(article.PARAGRAPHS[0], 90)
    table = lines(["Stop", "Quay"], top=300) + lines(["Note"], top=300, left=330)
    table += lines(["The wall by the", "river was rebuilt", "by the city."], top=314, left=330)
    article.write_pages(path, [lines(wrapped) + sorted(table, key=lambda line: line[2])])
    assert text_of(path) == article.PARAGRAPHS[0]


def test_a_scan_is_named(path):
    article.write_pages(path, [None, None])
    with pytest.raises(InputError, match="scanned PDF"):
        gather(path)


def test_scanned_pages_among_others_get_a_notice(path):
    article.write_pages(path, [lines(["The line is open."], top=300), None])
    (document,), (notice,) = gather(path)
    assert document.text == "The line is open."
    assert "page 2" in notice and "scanned" in notice


def test_an_encrypted_file_is_named(path):
    article.write_pdf(path)
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/Root"
    path.write_bytes(path.read_bytes().replace(b"/Root", lock.encode()))
    with pytest.raises(InputError, match="encrypted PDF"):
        gather(path)


def test_a_download_that_was_cut_short_is_named(path):
    article.write_pdf(path)
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(InputError, match="damaged"):
        gather(path)


def test_threads_can_read_at_once(path):
    article.write_pdf(path)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(text_of, [path] * 12)) == {article.TEXT}


@pytest.fixture(scope="module")
def browser_page():
    require(CHROMIUM and find_spec("playwright"), "needs Playwright, and Chromium on PATH")
    with chromium() as browser:
        yield browser.new_page(offline=True)


@pytest.mark.parametrize(
    "style",
    [
        "body {font: 13pt/1.5 sans-serif}",
        "body {font-size: 10pt; columns: 2; text-align: justify}",
        "body {font-size: 13pt} p {margin: 0; text-indent: 2em; line-height: 2}",
    ],
)
def test_a_page_printed_by_a_browser(browser_page, path, style):
    browser_page.set_content(f"<title>Hill News</title><style>{style}</style>{article.html_body()}")
    margin = dict.fromkeys(["top", "bottom", "left", "right"], "18mm")
    browser_page.pdf(path=path, format="A5", display_header_footer=True, margin=margin)
    assert text_of(path).split() == article.TEXT.split()


def test_a_raised_footnote_mark_does_not_join_two_sentences(browser_page, path):
    browser_page.set_content("<p>The line is old.<a href='#n'><sup>1</sup></a> It holds 9 m<sup>2</sup>.")
    browser_page.pdf(path=path)
    assert text_of(path) == "The line is old. It holds 9 m2."
