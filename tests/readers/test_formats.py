"""The same article must come out of every format, whatever surrounds it."""

import io
import subprocess
import sys
import textwrap
import zipfile
from email.message import EmailMessage

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

import article
from conceptsum.errors import InputError
from conceptsum.readers import Reading, formats, gather
from conceptsum.readers.formats import word


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return article.write_all(tmp_path_factory.mktemp("formats"))


def read(content, input_format=None, language="en"):
    reading = Reading(input_format=input_format, language=language)
    reading.add_stream(io.BytesIO(content.encode() if isinstance(content, str) else content), "stdin")
    (document,) = reading.documents
    return document


@pytest.mark.parametrize("suffix", ["md", "html", "docx", "pdf"])
def test_each_format_gives_the_plain_text_and_the_title(saved, suffix):
    (document,), notices = gather(saved[suffix])
    assert (document.text, document.title, notices) == (article.TEXT, article.TITLE, [])
    assert document.source == str(saved[suffix])


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "docx", "pdf"])
def test_a_stream_is_recognized_by_its_content(saved, suffix):
    assert read(saved[suffix].read_bytes()).text == article.TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("suffix", ["txt", "md", "html"])
def test_encodings_and_line_ends_change_nothing(saved, tmp_path, suffix, encoding):
    path = tmp_path / f"TRAM.{suffix.upper()}"
    path.write_text(saved[suffix].read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert gather(path)[0][0].text.replace("\r\n", "\n") == article.TEXT


@pytest.mark.parametrize("suffix", ["md", "html"])
def test_a_stream_is_recognized_in_any_encoding(saved, suffix):
    assert read(saved[suffix].read_text(encoding="utf-8").encode("utf-16")).text == article.TEXT


@pytest.mark.parametrize(
    "text", ["It’s fine.", "It cost £5 a day.", "A naïve plan.", "See § 4.", "Die Straße ist gesperrt."]
)
def test_one_line_in_windows_1252(text):
    assert read(text.encode("cp1252")).text == text


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("hu", "cp1250", "Az első villamos hűvös őszi reggelen indult el a kikötőből."),
        ("ru", "cp1251", "Первый трамвай вышел из депо рано утром."),
    ],
)
def test_the_code_page_of_the_language_is_read(language, encoding, text):
    assert read(text.encode(encoding), language=language).text == text


def test_no_format_opens_a_socket(saved):
    program = (
        "import pathlib, sys\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and print(event))\n"
        "import conceptsum\n"
        "conceptsum.summarize(list(map(pathlib.Path, sys.argv[1:]))).render('html')\n"
    )
    assert subprocess.check_output([sys.executable, "-c", program, *saved.values()]) == b""


def test_an_accent_far_into_a_long_file_is_decoded():
    text = "The line runs up the hill. " * 20_000 + "It stops at the café, “as ever”."
    assert read(text.encode("cp1252")).text == text


@given(st.sampled_from(sorted(formats.readers())), st.binary(max_size=200) | st.text('<>p/{}[]":,;\n #`a1'))
def test_any_bytes_give_documents_or_a_named_error(name, content):
    reading = Reading(input_format=name)
    try:
        reading.add_stream(io.BytesIO(content.encode() if isinstance(content, str) else content), "odd")
    except InputError as error:
        assert "odd" in str(error)
    else:
        assert all(document.source == "odd" for document in reading.documents)


def test_text_in_pages_loses_its_running_heads_and_is_cited_by_page():
    lines = "\n\n".join(textwrap.fill(block, 72, break_on_hyphens=False) for block in article.BLOCKS).split(
        "\n"
    )
    pages = ["\n".join(lines[start : start + 9]) for start in range(0, len(lines), 9)]
    document = read("".join(f"Tram News\n\n{page}\n\n- {n} -\n\f" for n, page in enumerate(pages, 8)))
    assert document.text.split() == article.TEXT.split()
    assert document.cite(0, document.text.index(pages[2].strip())) == "stdin, page 3"


def test_form_feeds_alone_change_nothing():
    text = "One stop.\r\n\f\r\nTwo stops.\r\n"
    assert read(text).text == text


def test_markdown_front_matter_gives_title_and_date():
    document = read('---\ntitle: "Trams"\ndate: 15 April 2024\n---\n\nThe line is open.\n', "md")
    assert (document.text, document.title, document.date) == ("The line is open.", "Trams", "2024-04-15")


def test_markdown_lists_quotations_and_inline_code_are_prose():
    text = "> Run `make` first.\n\n- [x] One is done.\n- Two is ~~not~~ due.\n\n      indented(code)\n"
    assert read(text, "markdown").text == "Run make first.\n\nOne is done.\n\nTwo is due."


def test_markdown_keeps_the_quotation_marks_of_news_wires():
    text = "``It is open,'' she said. ``Come and ride.''"
    assert read(text, "markdown").text == text


def test_markdown_keeps_a_tag_that_a_sentence_speaks_of():
    text = "Set the <title> of a List<String> first.\n\nThen open the <select> menu."
    assert read(f"{text}<!-- later --> <b>Now.</b>", "markdown").text == f"{text} Now."


@pytest.mark.parametrize(
    "block",
    [
        "  Stop     Note\n  -------- ------------\n  Castle   It is steep.\n  Quay     It is wet.",
        "+--------+--------------+\n| Castle | It is steep. |\n+--------+--------------+",
        "```\n+--------+\n| Castle |\n+--------+\n```",
        'import Map from "./map";',
        "{% include map.html %}",
    ],
)
def test_markdown_extensions_are_not_prose(block):
    assert read(f"One stop.\n\n{block}\n\nTwo stops.\n", "markdown").text == "One stop.\n\nTwo stops."


def test_a_page_of_several_posts_gives_them_all():
    page = "".join(f"<article><p>{paragraph}</p></article>" for paragraph in article.PARAGRAPHS[:3])
    assert read(page).text == "\n\n".join(article.PARAGRAPHS[:3])


def test_a_page_gives_its_date(saved):
    assert gather(saved["html"])[0][0].date == "2024-04-15"


@pytest.mark.parametrize(
    "page",
    [
        "<p>One stop.</p><p>Two stops.</p>",
        "<p>One stop.</p><p>Two st&shy;ops.</p>",
        "<p>One stop.<a href='#n'><sup>1</sup></a><p>Two stops.<p class=sdfootnote>1 By the quay.",
        "<div>One stop.<br>\n<br>Two stops.</div>",
        "<p>One stop.<sup><a href='#n'>[1]</a></sup><p hidden>No.<p style='display: none'>No.<p>Two stops.",
        "<html><body><p>One stop.</p></body></html><p>Two stops.</p>",
        "<nav><a href='/'>Home</a><main><p>One stop.</p><p>Two stops.</p></main>",
        "<table><tr><td><a href='/'>Home</a></td><td><p>One stop.</p><p>Two stops.</p></td></tr></table>",
    ],
)
def test_short_and_untidy_pages(page):
    assert read(page, "html").text == "One stop.\n\nTwo stops."


def test_an_article_of_one_paragraph_is_not_padded_with_the_rest_of_the_page():
    more = "<section><h2>More</h2><p>You may also like our story about the dogs of Porto.</p></section>"
    page = f"<body><article><h1>Trams</h1><div><p>{article.PARAGRAPHS[4]}</p></div></article>{more}"
    assert read(page).text == f"Trams\n\n{article.PARAGRAPHS[4]}"


def test_a_page_saved_as_one_file():
    message = EmailMessage()
    message["From"] = "<Saved by Blink>"
    message.set_content(article.web_page(), subtype="html", cte="quoted-printable")
    assert read(message.as_bytes(), "mhtml").text == article.TEXT


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("<body><div id=app></div><script>draw()</script>", "html", "scripts"),
        ("<div>" * 3000 + "Deep.", "html", "nested deeper than the limit"),
        ("```\nonly(code)\n```\n", "markdown", "no prose"),
        ("{\\rtf1\\ansi The line is open.}", None, "Rich Text"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), None, "binary"),
        (b"PK\x03\x04 cut short", "word", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), "word", "old Word format"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "word", "encrypted"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_named(content, name, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)


def test_word_is_read_with_tracked_changes_accepted():
    document = docx.Document()
    paragraph = f"""<w:sdt {nsdecls("w")}><w:sdtContent><w:p>
        <w:r><w:t xml:space="preserve">It opens </w:t></w:r>
        <w:del><w:r><w:delText>never</w:delText></w:r></w:del><w:ins><w:r><w:t>today</w:t></w:r></w:ins>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>, we hope</w:t></w:r>
        <w:hyperlink><w:r><w:tab/><w:t>here.</w:t></w:r></w:hyperlink></w:p></w:sdtContent></w:sdt>"""
    document.element.body.insert(0, parse_xml(paragraph))
    document.add_table(1, 1).cell(0, 0).text = "A framed note is prose."
    document.save(content := io.BytesIO())
    assert read(content.getvalue()).text == "It opens today here.\n\nA framed note is prose."


def test_word_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(word, "MAX_XML_BYTES", 1_000_000)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2_000_000)
    with pytest.raises(InputError, match="unpacked, is larger than the limit of 1 MB"):
        read(content.getvalue())
