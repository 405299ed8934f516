import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum import Document, summarize
from conceptsum.errors import InputError
from conceptsum.text import collection as collection_module
from conceptsum.text.collection import Collection
from conceptsum.text.language import PRECOMPUTED, get_language, table_from_spacy
from conceptsum.text.tokens import TOKEN, fold, split_tokens, words_of
from support import EXAMPLE


def collect(*texts, **options):
    return Collection.of([Document(text) for text in texts], get_language("en"), **options)


def split(text):
    return collect(text).sentences.texts


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Watts met Lt. Col. Reed at 9 a.m. on Friday.", "They talked."],
        ["Exports to the U.S. rose.", "So did those to the U.K.", "The rest fell."],
        ["Some metals, e.g. Iron, rust.", "Gold does not."],
        ["J. R. Hale wrote it.", "It cost $3.50 in 1990."],
        ["We sell tea, cake, etc.", "Prices vary."],
        ["He got an A.", "Then he left."],
        ['"Stop!" Mary said.', '"Why?"', "Nobody knew."],
        ["She said, “It is over.”", "(It was not.)", "Work went on."],
        ["See Fig. 3 and No. 7 for the totals.", "Both agree."],
        ["The wall fell in 1989.[12]", "Crowds crossed."],
        ["great phone.", "battery lasts all day."],
        ["We tested it .", "results were good ."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "prefix",
    [
        "OSLO, Norway (AP) -- ",
        "OSLO — ",
        "NEW YORK _ ",
        "(CNN)",
        "Oslo (Reuters) - ",
        "9:30 a.m. GMT -- ",
        "- ",
        "2. ",
    ],
)
def test_a_dateline_or_list_marker_is_no_part_of_the_sentence(prefix):
    assert split(prefix + "The bridge opened today.") == ["The bridge opened today."]


def test_an_acronym_before_an_aside_is_no_dateline():
    text = "NASA - the space agency - opened the site."
    assert split(text) == [text]


def test_datelines_can_be_kept_for_linking():
    assert collect("OSLO -- It snowed.", prefixes=True).sentences.texts == ["OSLO --", "It snowed."]


@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapping_changes_no_sentence(width, newline):
    for path in EXAMPLE.iterdir():
        text = (
            path.read_text(encoding="utf-8")
            + "\nThe well-known long-haul non-stop flights were half-empty too."
        )
        wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n")[1:])
        assert split(wrapped.replace("\n", newline)) == split(text)[1:]


@pytest.mark.parametrize("width", [50, 72])
def test_wrapping_changes_no_score(width):
    text = (EXAMPLE / "2-airspace.txt").read_text(encoding="utf-8")
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))
    plain, again = ([s.score for s in summarize(each).candidates] for each in (text, wrapped))
    assert again == plain


def test_lines_of_a_list_stay_apart():
    lines = ["Great battery life", "Screen is too dim outdoors", "Would buy again"]
    assert split("\n".join(lines)) == lines


def test_a_text_without_full_stops_is_cut_into_pieces_and_loses_nothing():
    text = " ".join(f"word{number}" for number in range(500))
    pieces = split(text)
    assert " ".join(pieces) == text
    assert max(len(piece.split()) for piece in pieces) <= 40


AWKWARD = st.lists(
    st.sampled_from([*"aZ9é\u0301.!?\"'“”()-_ \n\r\t😀\u00a0", "Mr. ", "The ", "word ", ".\n\n", "OSLO -- "]),
    max_size=80,
).map("".join)


@given(st.lists(AWKWARD, min_size=1, max_size=3))
def test_sentences_are_spans_of_their_documents_and_hold_every_token(texts):
    collection = collect(*texts, prefixes=True)
    sentences, tokens = collection.sentences, collection.tokens
    assert (sentences.start[1:] >= sentences.end[:-1]).all()
    assert (sentences.stop > sentences.first).all()
    for text, document, start, end in zip(
        sentences.texts, sentences.document, sentences.start, sentences.end, strict=True
    ):
        offset = collection.offsets[document]
        assert "".join(texts[document][start - offset : end - offset].split()) == text.replace(" ", "")
    found = [collection.vocabulary.words[word] for word in tokens.word]
    assert found == [word for text in texts for word in words_of(text)]


@given(st.text(st.characters(max_codepoint=127)))
def test_the_quick_paths_for_ascii_follow_the_one_rule(text):
    assert split_tokens(text) == TOKEN.split(text)
    assert words_of(text) == [fold(form) for form in TOKEN.findall(text)]


def test_input_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(collection_module, "MAX_CHARACTERS", 100)
    with pytest.raises(InputError, match="past the limit of 100"):
        collect("Word. " * 30)


@pytest.mark.parametrize("name", ["EN", "en-GB", "en_US", "English"])
def test_a_language_goes_by_code_locale_or_name(name):
    assert get_language(name).code == "en"


def test_stored_tables_agree_with_spacy_and_other_languages_load_from_it():
    for code in PRECOMPUTED:
        stored, current = get_language(code).stop_words, set(table_from_spacy(code)["stop_words"])
        assert len(stored & current) > 0.95 * len(stored | current)  # spaCy may add a few
    assert "och" in get_language("sv").stop_words
