import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum.errors import StoreError
from conceptsum.knowledge import Kind, Knowledge, Layer, codes, container, phrase_writer, writer
from conceptsum.knowledge.writer import write_layer
from conceptsum.text.tokens import hash_words, words_of

WIKI = "https://wiki.example/wiki/"


@pytest.fixture
def build(tmp_path):
    def build(kind, *facts):
        path = tmp_path / f"{kind.name}.index"
        with write_layer(path, kind=kind, language="en", url_base=WIKI) as layer:
            for verb, *arguments in facts:
                getattr(layer, f"add_{verb}")(*arguments)
        return Layer.open(path)

    return build


BASE = [
    (
        "concept",
        "Mercury (planet)",
        "The smallest planet orbits close to the Sun.",
        ["Sun", "Sol"],
        40,
        None,
        "Q308",
    ),
    ("concept", "Mercury (element)", "A liquid metal.", [], 25),
    ("concept", "Sun", None, [], 90),
    ("redirect", "Sol", "Sun"),
    ("alias", "Mercury", "Mercury (planet)", 30),
    ("alias", "mercury", "Mercury (element)", 20),
    ("phrase", "mercury", 50, 99),
]


def senses(knowledge, text):
    words = hash_words(words_of(text))
    found = knowledge.senses(codes.phrase_keys(words, np.array([0]), np.array([len(words)])))
    titles = found.records.take(found.concept).titles()
    return dict(zip(titles, found.lower + found.capital, strict=True)), found.chance[0]


def test_an_entry_holds_what_was_written(build):
    layer = build(Kind.PACK, *BASE)
    entry = Knowledge([layer]).entry("mercury")
    assert (entry.title, entry.wikidata, entry.inlinks) == ("Mercury (planet)", "Q308", 40)
    assert entry.url == WIKI + "Mercury_(planet)"
    assert entry.description.startswith("The smallest")
    assert entry.links == ["Sun"]
    assert layer.counts["concepts"] == 3
    assert Knowledge([layer]).entry("sol").title == "Sun"
    assert Knowledge([layer]).entry("Venus") is None


def test_no_layers_and_empty_layers_know_nothing(build):
    for knowledge in Knowledge([]), Knowledge([build(Kind.FETCHED)]):
        assert knowledge.entry("Sun") is None
        assert knowledge.entry("?!") is None


def test_a_small_or_repeated_import_leaves_the_counts_alone(build):
    again = [("alias", "Mercury", "Mercury (element)", 60), ("phrase", "mercury", 60, 60)]
    counts, chance = senses(Knowledge([build(Kind.PACK, *BASE), build(Kind.IMPORTED, *again)]), "Mercury")
    assert counts == {"Mercury (planet)": 30, "Mercury (element)": 20}
    assert chance == pytest.approx(0.5, rel=0.03)


def test_a_much_larger_import_replaces_the_counts(build):
    larger = build(
        Kind.IMPORTED, ("alias", "Mercury", "Mercury (element)", 900), ("phrase", "mercury", 9, 89)
    )
    counts, chance = senses(Knowledge([build(Kind.PACK, *BASE), larger]), "Mercury")
    assert counts == {"Mercury (planet)": 0, "Mercury (element)": 900}
    assert chance == pytest.approx(0.1, rel=0.03)


def test_an_upper_layer_renames_and_deletes(build):
    changes = [
        ("concept", "Hermes"),
        ("redirect", "Mercury (planet)", "Hermes"),
        ("deletion", "Mercury (element)"),
    ]
    knowledge = Knowledge([build(Kind.PACK, *BASE), build(Kind.FETCHED, *changes)])
    assert senses(knowledge, "Mercury")[0] == {"Hermes": 30}
    assert knowledge.entry("Mercury (planet)").title == "Hermes"
    assert knowledge.entry("Mercury (planet)").inlinks == 40
    assert knowledge.entry("Mercury (element)") is None


def test_redirects_may_chain_dangle_circle_and_cross_layers(build):
    pairs = [
        ("Day star", "Helios"),
        ("Helios", "Sol"),
        ("Lost", "Nowhere"),
        ("Ping", "Pong"),
        ("Pong", "Ping"),
    ]
    upper = build(Kind.IMPORTED, *[("redirect", *pair) for pair in pairs])
    knowledge = Knowledge([build(Kind.PACK, *BASE), upper])
    assert knowledge.entry("day STAR").title == "Sun"
    assert knowledge.entry("Lost") is None
    assert knowledge.entry("Ping") is None


def test_the_file_depends_neither_on_order_nor_on_batches(build, monkeypatch):
    whole = bytes(build(Kind.PACK, *BASE).content)
    monkeypatch.setattr(writer, "BATCH", 1)
    monkeypatch.setattr(phrase_writer, "BATCH", 2)
    assert bytes(build(Kind.PACK, *reversed(BASE)).content) == whole


WORDS = st.sampled_from(["ash", "bay", "cove", "dune"])


@given(st.sets(st.lists(WORDS, min_size=1, max_size=4).map(tuple), max_size=8), st.lists(WORDS, min_size=1))
def test_spotting_finds_every_known_phrase_and_no_other(build, phrases, text):
    layer = build(Kind.FETCHED, *[("concept", " ".join(phrase)) for phrase in phrases])
    tokens = np.arange(len(text))
    first, stop, *_ = Knowledge([layer]).spot(hash_words(text), tokens, tokens < len(text) - 1)
    spans = [(i, j) for i in range(len(text)) for j in range(i + 1, len(text) + 1)]
    assert set(zip(first, stop, strict=True)) == {(i, j) for i, j in spans if tuple(text[i:j]) in phrases}


@pytest.mark.parametrize("long_column", [0, container.LONG_COLUMN])
def test_damage_is_reported_or_harmless(build, monkeypatch, long_column):
    monkeypatch.setattr(container, "LONG_COLUMN", long_column)
    layer = build(Kind.PACK, *BASE)
    content, names = bytes(layer.content), ["mercury", "Sol", "Mercury (element)"]
    expected = [Knowledge([layer]).entry(name) for name in names]
    reported = 0
    for place in [0, 20, 40, *range(container.HEADER_ROOM, len(content), 5)]:
        damaged = content[:place] + bytes([content[place] ^ 0x41]) + content[place + 1 :]
        try:
            assert [Knowledge([Layer(damaged, layer.path)]).entry(name) for name in names] == expected
        except StoreError:
            reported += 1
    assert reported > 50


@pytest.mark.parametrize("kept", [0, 10, -1])
def test_a_file_cut_short_is_refused(build, tmp_path, kept):
    path = tmp_path / "short.index"
    path.write_bytes(bytes(build(Kind.PACK, *BASE).content)[:kept])
    with pytest.raises(StoreError, match=r"short\.index is damaged"):
        Layer.open(path)


def test_another_format_is_refused(build, monkeypatch):
    path = build(Kind.PACK, *BASE).path
    monkeypatch.setattr(container, "FORMAT", 0)
    with pytest.raises(StoreError, match="has format 1"):
        Layer.open(path)


def test_a_failed_write_keeps_the_old_file(build):
    layer = build(Kind.PACK, *BASE)
    with pytest.raises(KeyboardInterrupt), write_layer(layer.path, kind=Kind.PACK, language="en"):
        raise KeyboardInterrupt
    assert Layer.open(layer.path).counts["concepts"] == 3
    assert list(layer.path.parent.iterdir()) == [layer.path]


@given(st.integers(0, 999), st.integers(1, 3000), st.sampled_from([2**64, 2**40]))
def test_interpolation_finds_what_bisection_does(monkeypatch, seed, size, spread):
    monkeypatch.setattr(container, "INTERPOLATED", 0)
    random = np.random.default_rng(seed)
    keys = np.unique(random.integers(0, spread, size, np.uint64))
    wanted = np.concatenate([keys, keys + np.uint64(1), np.array([0, 2**64 - 1], np.uint64)])
    found = container.Column(keys, keys[:0], "").search(wanted)
    assert (found == np.minimum(keys.searchsorted(wanted), len(keys) - 1)).all()
