"""One article, and writers that save it in each format with the clutter that the format brings."""

import ctypes
import html
import textwrap

import docx
import pypdfium2 as pdfium
import pypdfium2.raw as raw

TITLE = "Lisbon Reopens Its Oldest Tram Line"
HEADING = "What the repairs cost"
PARAGRAPHS = [
    "Lisbon reopened its oldest tram line on Monday, fourteen months after a landslide tore away the track "
    "below the castle. The first tram left at dawn with the mayor and forty residents on board. A café on "
    "the route handed out pastries to everyone who waited.",
    "The landslide followed the wettest winter that Portugal had recorded in thirty years. Engineers found "
    "that a well-known retaining wall had stood on loose rubble since the earthquake of 1755. They rebuilt "
    "the wall on concrete piles, and laid two kilometres of new track above it.",
    "The repairs to the tram line cost €18 million, of which the European Union paid half. The city’s "
    "auditor said that the work had finished under budget — a rare result for a project of its size. "
    "“We counted every stone twice,” she told the council.",
    "Shopkeepers along the tram line say that they lost a third of their trade while it was closed. Many "
    "older residents could not climb the hill, and relied on a minibus that ran once an hour. The city has "
    "promised to keep the minibus until the end of the summer.",
    "Tourists made up most of the passengers before the landslide. Residents have asked Lisbon to reserve "
    "seats for them in the morning, and the council will vote on that request in June.",
]
BLOCKS = [TITLE, *PARAGRAPHS[:2], HEADING, *PARAGRAPHS[2:]]
TEXT = "\n\n".join(BLOCKS)

TABLE = [["Item", "Remark"], ["Track", "The tram line in Lisbon got new rails."], ["Wall", "It holds."]]
CODE = 'print("Lisbon reopened its tram line after the landslide.")'
RUNNING_HEAD = "The Lisbon tram line is our story of the week."


def html_body():
    first, second, *rest = (f"<p>{html.escape(paragraph)}</p>" for paragraph in PARAGRAPHS)
    table = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in TABLE)
    first = first.replace("tram line", '<a href="/trams">tram <em>line</em></a>')
    return (
        f"<h1>{TITLE}</h1>{first}<table cellpadding=6>{table}</table>{second}<h2>{HEADING}</h2>"
        f"<pre><code>{CODE}</code></pre>{''.join(rest)}"
    )


def web_page():
    return f"""<!doctype html><html><head><meta charset="utf-8"><title>{TITLE} | Hill News</title>
<meta property="article:published_time" content="2024-04-15"><script>let note = "Trams are back.";</script>
</head><body class="has-sidebar"><header><nav><a href="/">Home</a> <a href="/city">City</a></nav></header>
<div class="cookie-bar"><p>This site stores small files on your device to remember your choices.</p></div>
<main><article>{html_body()}</article>
<div id="comments"><p>I rode the tram line in Lisbon as a child and I am so glad that it is back.</p></div>
<ul><li><a href="/a">Porto opens a new bridge for its tram line.</a></li></ul></main>
<aside><p>Our weekly letter brings you every story about the trams of Lisbon.</p></aside>
<footer><p>Hill News is published in Lisbon every day of the week.</p></footer></body></html>"""


def markdown():
    rows = [f"| {' | '.join(row)} |" for row in (TABLE[0], ["---", "---"], *TABLE[1:])]
    first = PARAGRAPHS[0].replace("tram line", "[tram *line*](/trams)") + "[^1]"
    blocks = ["[Home](/) | [City](/city)", f"# {TITLE}", first, "![A tram on the hill.](tram.png)"]
    blocks += ["\n".join(rows), PARAGRAPHS[1], f"## {HEADING}", f"```python\n{CODE}\n```", *PARAGRAPHS[2:]]
    return "\n\n".join([*blocks, "[^1]: The line dates from 1901."]) + "\n"


def write_word(path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = RUNNING_HEAD
    for block in BLOCKS:
        document.add_paragraph(block, {TITLE: "Title", HEADING: "Heading 2"}.get(block))
        if block == HEADING:
            table = document.add_table(len(TABLE), 2)
            for row, cells in zip(table.rows, TABLE, strict=True):
                row.cells[0].text, row.cells[1].text = cells
            document.add_paragraph("The cost of each part of the tram line.", "Caption")
            document.add_paragraph().add_run(CODE).font.name = "Consolas"
    document.save(path)


def write_pages(path, pages):
    """Write a PDF. A page lists (text, x, y from the top, size, font), or is None for a scanned one."""
    pdf = pdfium.PdfDocument.new()
    for pieces in pages:
        page = pdf.new_page(595, 842)
        if pieces is None:
            image = pdfium.PdfImage.new(pdf)
            image.set_bitmap(pdfium.PdfBitmap.new_native(8, 8, raw.FPDFBitmap_BGR))
            image.set_matrix(pdfium.PdfMatrix().scale(595, 842))
            page.insert_obj(image)
        for text, x, y, size, font in pieces or ():
            piece = raw.FPDFPageObj_NewTextObj(pdf, font.encode(), size)
            letters = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(piece, ctypes.cast(letters, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(piece, 1, 0, 0, 1, x, 842 - y)
            raw.FPDFPage_InsertObject(page, piece)
        page.gen_content()
    pdf.save(path)


def write_pdf(path, lines_a_page=14):
    lines = []
    for block in BLOCKS:
        size, font = {TITLE: (18, "Times-Bold"), HEADING: (11, "Times-Bold")}.get(block, (11, "Times-Roman"))
        lines += [[(line, 72, size, font)] for line in textwrap.wrap(block, 70)] + [[]]
        if block == HEADING:
            lines += [[(name, 72, 11, "Times-Roman"), (note, 200, 11, "Times-Roman")] for name, note in TABLE]
            lines += [[], [(CODE, 72, 10, "Courier")], []]
    pages = []
    for start in range(0, len(lines), lines_a_page):
        page = [
            (RUNNING_HEAD, 72, 40, 11, "Times-Roman"),
            (f"Page {len(pages) + 1}", 280, 800, 11, "Times-Roman"),
        ]
        for place, line in enumerate(lines[start : start + lines_a_page]):
            page += [(text, x, 100 + 15 * place, size, font) for text, x, size, font in line]
        pages.append(page)
    write_pages(path, pages)


def write_all(folder):
    """Save the article in every format, and return the paths by suffix."""
    paths = {suffix: folder / f"tram.{suffix}" for suffix in ("txt", "md", "html", "docx", "pdf")}
    for suffix, text in (("txt", TEXT), ("md", markdown()), ("html", web_page())):
        paths[suffix].write_text(text, encoding="utf-8")
    write_word(paths["docx"])
    write_pdf(paths["pdf"])
    return paths
