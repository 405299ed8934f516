import datetime
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import article
from conceptsum.document import Document
from conceptsum.errors import InputError, OptionError
from conceptsum.readers import Reading, folders, gather, reading, source


def fill(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"This is {name}.")


def names(documents, folder):
    return [Path(document.source).relative_to(folder).as_posix() for document in documents]


def test_inputs_keep_their_order_and_a_string_is_always_text(tmp_path):
    fill(tmp_path, "a.txt")
    path = tmp_path / "a.txt"
    documents, (notice,) = gather(iter([str(path), Document("Given."), "", path]))
    assert [document.text for document in documents] == [str(path), "Given.", "", "This is a.txt."]
    assert "pathlib.Path" in notice


@pytest.mark.parametrize(("text", "notices"), [("./news", 1), ("/srv/news", 1), ("news/", 1), ("and/or", 0)])
def test_a_string_that_names_a_folder_gets_a_notice(text, notices):
    assert len(gather(text)[1]) == notices


def test_an_open_file_is_not_taken_for_a_document_a_line():
    with pytest.raises(InputError, match="must be a str, a Path or a Document"):
        gather(io.StringIO("The line runs\nup the hill."))


def test_a_column_can_be_given_as_a_number(tmp_path):
    (tmp_path / "kettles.csv").write_text("Pros,Cons\nIt is fast.,It is loud.\n")
    assert gather(tmp_path, column=2)[0][0].text == "It is loud."


def test_a_document_holds_plain_strings():
    document = Document("Given.", float("nan"), datetime.date(2024, 4, 3), Path("a.txt"))
    assert (document.title, document.date, document.source) == (None, "2024-04-03", "a.txt")
    with pytest.raises(InputError, match="must be a str, not bytes"):
        Document(b"Given.")


@pytest.mark.parametrize("wrong", [None, b"bytes", {"text": "Hello."}, [["nested"]], [float("nan")]])
def test_other_types_are_refused(wrong):
    with pytest.raises(InputError, match="must be a str, a Path or a Document"):
        gather(wrong)


def test_folders_are_read_in_counting_order_without_clutter(tmp_path):
    wanted = ["AP0412.0087", "part2/page.html", "part2/readme", "part10/end.TXT"]
    fill(tmp_path, *wanted, ".git/config", ".draft.txt", "~$memo.docx", "part2/page_files/advert.html")
    documents, notices = gather(tmp_path)
    assert (names(documents, tmp_path), notices) == (wanted, [])


def test_unreadable_files_are_reported_and_the_rest_go_on(tmp_path):
    fill(tmp_path, "good.txt", "broken.pdf", "script.py")
    article.write_pages(tmp_path / "scan.pdf", [None])
    (tmp_path / "program").write_bytes(bytes(range(256)))
    result = Reading()
    result.add_path(tmp_path)
    assert names(result.documents, tmp_path) == ["good.txt"]
    expected = [
        "broken.pdf is damaged",
        "program is not text",
        "scan.pdf is a scanned",
        "script.py is of a type",
    ]
    assert all(cause in notice for cause, notice in zip(expected, result.notices, strict=True))
    assert tmp_path / "scan.pdf" in result.files


@pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")
def test_links_and_pipes_neither_repeat_nor_hang(tmp_path):
    fill(tmp_path, "in/a.txt", "outside.txt")
    folder = tmp_path / "in"
    for name, target in {
        "again.txt": "a.txt",
        "here": ".",
        "up": "..",
        "loop": "loop",
        "gone.txt": "no",
    }.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.txt")
    documents, notices = gather(folder)
    assert names(documents, folder) == ["a.txt"]
    assert len(notices) == 3


def test_a_missing_file_or_a_useless_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*absent\.txt: No such file"):
        gather(tmp_path / "absent.txt")
    fill(tmp_path, "broken.pdf")
    with pytest.raises(InputError, match=r"no readable documents.*broken\.pdf is damaged"):
        gather(tmp_path)


def test_the_format_can_be_given(tmp_path):
    fill(tmp_path, "a.story")
    assert names(gather(tmp_path, input_format="text")[0], tmp_path) == ["a.story"]
    with pytest.raises(OptionError, match="choose from csv, html"):
        gather(tmp_path, input_format="spreadsheet")


@pytest.mark.parametrize(
    ("module", "limit"), [(folders, "MAX_DEPTH"), (folders, "MAX_FILES"), (reading, "MAX_CHARACTERS")]
)
def test_a_folder_past_a_limit_is_refused(tmp_path, monkeypatch, module, limit):
    fill(tmp_path, "a.txt", "b/c/d.txt")
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match="the limit of 1 "):
        gather(tmp_path)


def test_a_stream_is_not_read_past_the_limit(monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 1_000_000)
    stream = io.BytesIO(bytes(9_000_000))
    with pytest.raises(InputError, match="limit of 1 MB"):
        Reading().add_stream(stream, "stdin")
    assert stream.tell() < 3_000_000


def test_plain_text_loads_no_other_format(tmp_path):
    fill(tmp_path, "a.txt")
    program = (
        "import pathlib, sys; from conceptsum.readers import gather; gather(pathlib.Path(sys.argv[1])); "
        "print(*{'lxml', 'trafilatura', 'pypdfium2', 'docx', 'markdown_it', 'dateutil'} & set(sys.modules))"
    )
    result = subprocess.run(
        [sys.executable, "-c", program, tmp_path], capture_output=True, text=True, check=True
    )
    assert result.stdout.strip() == ""
