import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum import Document, corpus
from conceptsum.corpus import Cluster, read_corpus
from conceptsum.errors import InputError

RECORD = {
    "id": "ash",
    "documents": [{"id": 7, "title": "Ash", "date": "2010-04-15", "text": "Ash fell on Vík."}, "It rained."],
    "references": ["Ash fell."],
    "query": " farms ",
    "budget_words": 20.0,
    "other": None,
}
LINE = json.dumps(RECORD, ensure_ascii=False)
CLUSTER = Cluster(
    "ash",
    [Document("Ash fell on Vík.", "Ash", "2010-04-15", "7"), Document("It rained.")],
    ["Ash fell."],
    "farms",
    20,
)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "corpus").write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_corpus(tmp_path / "corpus", **options))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, newline, pack):
    assert read(pack(newline.join([LINE, "", LINE]).encode(encoding))) == [CLUSTER, CLUSTER]


def test_only_documents_are_required(read):
    assert read('\n{"documents": ["Ash."], "query": null}') == [Cluster(2, [Document("Ash.")])]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{oops", "not JSON at column 2"),
        (b"[]", "not a JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"documents": ["caf\xe9"]}', "not UTF-8"),
        (b'{"text": "Ash."}', '"documents" must be a list'),
        (b'{"documents": ["Ash.", {"body": "Ash."}]}', "document 2 must be"),
        (b'{"documents": ["Ash."], "references": "Ash."}', '"references" must be a list'),
        (b'{"documents": ["Ash."], "budget_words": true}', '"budget_words" must be a whole number'),
        (b'{"documents": ["Ash."], "budget_words": 0}', '"budget_words" must be 1 or more'),
        (b'{"documents": ["Ash."], "references": [" "]}', "at least one summary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_line_is_reported_with_its_number(read, line, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        read(LINE.encode() + b"\n\n" + line, need_references=True)


def test_a_line_past_the_limit_is_refused_and_later_lines_keep_their_numbers(read, tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "MAX_LINE", 500)
    with pytest.raises(InputError, match="line 1: longer than 500"):
        read("x" * 3_000_000 + "\n" + LINE)
    assert [(n, len(line)) for n, line in corpus.read_lines(tmp_path / "corpus")] == [
        (1, 501),
        (2, len(LINE)),
    ]


def test_unusable_files_are_named(read, tmp_path):
    with pytest.raises(InputError, match="holds no cluster"):
        read("\n")
    with pytest.raises(InputError, match="cut short"):
        read(gzip.compress(LINE.encode())[:-20])
    with pytest.raises(InputError, match=r"cannot read .*absent"):
        list(read_corpus(tmp_path / "absent"))


@given(st.lists(st.text(), min_size=1))
def test_any_text_survives(read, texts):
    assert read(json.dumps({"documents": texts}, ensure_ascii=False))[0].texts == texts
