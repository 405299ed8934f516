import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum.errors import InputError
from conceptsum.readers import Reading, gather, source
from conceptsum.readers.dates import iso_dates

REVIEWS = [
    "It boils fast, and the handle stays cool.",
    'The lid leaked after 1,200 boils; support said "tough luck".',
    "Loud, but it heats evenly and suits our café.",
]
ROWS = [["id", "Date", "Title", "Review Text"]] + [
    [str(n), f"2024-03-1{n}", f"Kettle {n}", review] for n, review in enumerate(REVIEWS)
]


def written(rows, **dialect):
    csv.writer(content := io.StringIO(), **dialect).writerows(rows)
    return content.getvalue()


def read(content, input_format="csv", column=None):
    reading = Reading(column, input_format)
    reading.add_stream(io.BytesIO(content.encode()), "reviews")
    return reading


def texts(content, *arguments, **options):
    return [document.text for document in read(content, *arguments, **options).documents]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_row_is_a_document_with_the_number_that_a_spreadsheet_shows(tmp_path, separator, encoding):
    rows = [
        ["Kettle reviews, spring", "", "", ""],
        ["Exported", "2024-04-01"],
        [],
        *ROWS[:2],
        [""] * 4,
        *ROWS[2:],
    ]
    path = tmp_path / "reviews.CSV"
    path.write_bytes(written(rows, delimiter=separator).encode(encoding))
    documents, notices = gather(path)
    assert [document.text for document in documents] == REVIEWS
    assert [document.row for document in documents] == [5, 7, 8]
    assert (documents[1].title, documents[1].date, notices) == ("Kettle 1", "2024-03-11", [])
    assert documents[1].cite(1) == f"{path}, row 7"


@pytest.mark.parametrize(
    "content",
    [
        written(ROWS[1:]),
        written([row[3:] for row in ROWS]),
        written([row[3:] for row in ROWS[1:]]),
        "sep=;\n" + written(ROWS, delimiter=";"),
        written(ROWS, doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
        written([["Who", "What did you think of the kettle?"], *[["a buyer", text] for text in REVIEWS]]),
        written([*ROWS[:2], ROWS[0], *ROWS[2:]]),
        "\n".join(["review", *REVIEWS]),
        "\n".join(["Kettle reviews from the spring", "", "review", *REVIEWS]),
        "\n".join(REVIEWS),
        "\n".join(",".join(row) for row in ROWS),
    ],
    ids=[
        "no header", "one column", "one column, no header", "declared separator", "backslashes", "survey",
        "repeated header", "unquoted column", "title over a column", "bare lines", "unquoted commas",
    ],
)  # fmt: skip
def test_tables_as_people_save_them(content):
    assert texts(content) == REVIEWS


@given(
    st.lists(
        st.text('ab ,;|\t"\n', max_size=20).map(lambda text: f"It {text} works."), min_size=1, max_size=6
    ),
    st.sampled_from(",;\t|"),
)
def test_any_text_survives_a_round_trip(cells, separator):
    assert texts(written([["id", "text"], *enumerate(cells)], delimiter=separator)) == cells


def test_terse_lines_with_commas_are_one_column():
    assert texts("review\nGood, cheap\nLoud, slow\nFine\n") == ["Good, cheap", "Loud, slow", "Fine"]


def test_unquoted_tabs_keep_their_quotation_marks():
    assert texts('id\ttext\n1\t"Quiet" it is not.\n2\t"Never again.\n') == [
        '"Quiet" it is not.',
        '"Never again.',
    ]


def test_an_open_quotation_mark_cannot_swallow_rows():
    with pytest.raises(InputError, match="row 3: a quotation mark"):
        read('id,text\n1,It works.\n2,"It broke.\n3,It is fine.\n')


def test_a_row_with_shifted_cells_is_reported():
    reading = read("text,stars\nIt works well.,5\nIt broke, sadly.,1\nIt is fine.,3\n")
    assert [document.row for document in reading.documents] == [2, 4]
    assert "row 3" in reading.notices[0]


def test_a_cell_can_hold_a_book_or_markup():
    book = "It goes on. " * 20_000 + "It ends."
    cells = [book, "Hot.<br /><br />Tea &amp; more.", "NULL"]
    assert texts(written([["id", "body"], *enumerate(cells)])) == [book, "Hot.\n\nTea & more.", ""]


def test_a_close_choice_of_column_is_reported_and_can_be_overruled():
    content = "pros,cons\nIt boils water very fast.,The lid is too stiff.\n"
    assert "--column" in read(content).notices[0]
    for column in ("cons", "CONS", "2"):
        reading = read(content, column=column)
        assert (reading.documents[0].text, reading.notices) == ("The lid is too stiff.", [])


@pytest.mark.parametrize(
    ("column", "cause"), [(None, "no column of sentences"), ("text", "no column 'text'")]
)
def test_a_missing_column_lists_the_choices(column, cause):
    with pytest.raises(InputError, match=f"{cause}; give --column one of 'town', 'people'"):
        read("town,people\nFaro,67000\n", column=column)


@pytest.mark.parametrize("input_format", ["csv", "jsonl"])
def test_too_many_rows_are_refused(monkeypatch, input_format):
    monkeypatch.setattr(source, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="limit of 3 rows"):
        read('"It works."\n' * 5, input_format)


def test_short_rows_under_a_vast_header_are_refused_before_they_are_filled():
    with pytest.raises(InputError, match="50,000,000 cells"):
        read("sep=,\n" + "name," * 10_000 + "\n1" * 10_000)


RECORDS = [{"id": n, "fields": {"body": review}} for n, review in enumerate(REVIEWS)]


@pytest.mark.parametrize(
    "content",
    [
        "\n\n".join(map(json.dumps, RECORDS)),
        json.dumps(RECORDS, indent=2),
        json.dumps({"count": 3, "tickets": RECORDS}),
        written(ROWS),
    ],
)
def test_tables_are_recognized_on_a_stream(content):
    assert texts(content, None) == REVIEWS


def test_a_broken_line_is_reported_and_the_rest_are_read():
    reading = read('{"text": "One\u2028line."}\n{"text": "Cut sh\n"A bare string."\n', "jsonl")
    assert [(d.row, d.text) for d in reading.documents] == [(1, "One\u2028line."), (3, "A bare string.")]
    assert "line 2" in reading.notices[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{\n"text": "It works."\n', "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"id": 1, "documents": [{"text": "It works."}]}\n' * 2, "conceptsum batch"),
    ],
    ids=["cut short", "deep", "clusters"],
)
def test_json_that_cannot_be_read_is_named(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, "jsonl")


@pytest.mark.parametrize(
    ("values", "first"),
    [
        (["03/04/2024", "25/04/2024"], "2024-04-03"),
        (["03/04/2024", "04/25/2024"], "2024-03-04"),
        (["03.04.2024"], "2024-04-03"),
        (["April 3, 2024"], "2024-04-03"),
        (["45385"], "2024-04-03"),
        (["1712145600"], "2024-04-03T12:00:00+00:00"),
        (["03/04/2024"], None),
        (["April"], None),
    ],
)
def test_dates_are_never_guessed(values, first):
    assert iso_dates(values).get(values[0]) == first


def test_unclear_dates_get_a_notice():
    reading = read("date,text\n03/04/2024,It works.\n")
    assert reading.documents[0].date is None
    assert "YYYY-MM-DD" in reading.notices[0]


@pytest.mark.parametrize(
    "above",
    [[["Reviews", "March 2024"]], [["Exported by", "Shop"], ["Period", "March"], []], [["# by the shop"]]],
)
@pytest.mark.parametrize("input_format", ["csv", None])
def test_titles_as_wide_as_the_table_are_passed_over(above, input_format):
    assert texts(written([*above, ["id", "text"], *enumerate(REVIEWS)]), input_format) == REVIEWS


def test_a_title_above_a_single_column_is_passed_over():
    assert texts(written([["Feedback for March"], [], ["Review text"], *zip(REVIEWS)])) == REVIEWS


def test_a_row_that_ends_like_a_column_name_is_no_header():
    rows = [["shop", "opinion"], ["North", "Great review"], *(["South", review] for review in REVIEWS)]
    assert texts(written(rows)) == ["Great review", *REVIEWS]


@pytest.mark.parametrize(
    "content",
    [
        written(ROWS, delimiter="|"),
        written([["", "text"], *enumerate(REVIEWS)]),
        written([["text"], *zip(REVIEWS)]),
        written([["Who", "Stars", "What did you like?"], *(["Guest", 4, review] for review in REVIEWS)]),
    ],
)
def test_a_stream_is_recognized_as_a_table(content):
    assert texts(content, None) == REVIEWS


@pytest.mark.parametrize(
    "content",
    ["Hello, comments\nIt boils, and fast.\n", "Abstract\nIt boils.\n", "1,200 boils\n2,400 cups\n"],
)
def test_a_stream_of_prose_is_not_taken_for_a_table(content):
    assert texts(content, None) == [content]


def test_naming_a_column_makes_stdin_a_table():
    reading = Reading(column="cons")
    reading.add_stream(io.BytesIO(b"Pros,Cons\nIt is fast.,It is loud.\n"), "stdin")
    assert [document.text for document in reading.documents] == ["It is loud."]


def test_character_references_in_cells_are_read():
    assert texts("text\nTea &amp; toast didn&#39;t burn at a.org?b&copy=1\n") == [
        "Tea & toast didn't burn at a.org?b&copy=1"
    ]


@pytest.mark.parametrize(
    "records",
    [
        [{"Text": REVIEWS[0]}, {"text": REVIEWS[1]}, {"TEXT": REVIEWS[2]}],
        [{"text": review, "documents": 2} for review in REVIEWS],
        [{"data": {"reviews": [{"text": review} for review in REVIEWS]}}],
    ],
)
def test_json_records_as_exports_write_them(records):
    assert texts("\n".join(map(json.dumps, records)), "jsonl") == REVIEWS


def test_a_list_of_tags_does_not_displace_its_record():
    assert texts(json.dumps({"summary": REVIEWS[0], "tags": ["tea", "steel"]}), "jsonl") == REVIEWS[:1]
