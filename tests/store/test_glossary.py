import pytest

from conceptsum.errors import InputError, UnknownConceptError
from conceptsum.store import write
from conceptsum.store.glossary import Term, read_glossary
from conceptsum.store.page import Page, Site

CLEAN = (
    "title,aliases,definition,url\nCafé Heron,Heron;CH,Our canteen.,https://wiki.example/c\nTern,,A tool.,\n"
)
TERMS = [
    Term("Café Heron", ("Heron", "CH"), "Our canteen.", "https://wiki.example/c"),
    Term("Tern", (), "A tool.", None),
]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "terms.csv").write_bytes(text.encode(encoding))
    return read_glossary(tmp_path / "terms.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace(";", "|").replace(",", ";"), "cp1252"),
        ("Our glossary,,,\n,,,\n" + CLEAN + ",,,\n", "utf-8"),
        (CLEAN.replace("Heron;CH", '"Heron, CH"'), "utf-8"),
        (CLEAN.replace("Heron;CH", '"Heron\nCH"'), "utf-8"),
        (CLEAN.replace("title,aliases,definition,url", "Term,Synonyms,Description,URL (optional)"), "utf-8"),
        ("```csv\n" + CLEAN + "```\n", "utf-8"),
        (CLEAN + CLEAN, "utf-8"),
        (CLEAN.partition("\n")[2], "utf-8"),
        (CLEAN.replace("title,aliases,definition", "Business Term,Other names,Business Definition"), "utf-8"),
        (CLEAN.replace("title,aliases,definition,url", "Terms,Acronyms,Definitions,Links"), "utf-8"),
        (CLEAN.replace("aliases", "Alias 1,Alias 2").replace(";", ",").replace("Tern,", "Tern,,"), "utf-8"),
        (CLEAN.replace("Heron;CH", "\"['Heron', 'CH']\"").replace("Tern,,", "Tern,[],"), "utf-8"),
        (CLEAN.replace("Tern,,A tool.,", "Tern,N/A,A tool.,-"), "utf-8"),
    ],
)
def test_a_glossary_as_people_save_it(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == TERMS


@pytest.mark.parametrize("header", ["", "Acronym,Meaning\n", "Word,Explanation\n"])
def test_two_columns(tmp_path, header):
    text = header + "ARR,Annual recurring revenue\nCAC,What a customer costs\n"
    assert [(term.title, term.definition) for term in read(tmp_path, text)] == [
        ("ARR", "Annual recurring revenue"),
        ("CAC", "What a customer costs"),
    ]


def test_without_a_header_the_first_term_is_kept_though_it_has_empty_cells(tmp_path):
    terms = read(tmp_path, "Tern,,A tool.\nGull,G,A bird.\nAuk,A,A server.\n")
    assert [term.title for term in terms] == ["Tern", "Gull", "Auk"]


def test_columns_in_any_order_and_commas_inside_names(tmp_path):
    text = 'owner,aliases,title\nus,"Tern, Inc., TI",Tern Company\n'
    assert read(tmp_path, text) == [Term("Tern Company", ("Tern, Inc.", "TI"), "", None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Begriff;Synonyme;Erklärung\nTern;T;Ein Werkzeug.\n", "no header row"),
        ("Tern,A tool.,https://wiki.example/t\nGull,A bird.,https://wiki.example/g\n", "no header row"),
        ("Tern\nBrand name\nGull\n", "no header row"),
        ("Tern,T,A tool.\nAuk,A,Ours.\nGull,G,A bird, and a loud one.\n", "row 3: .* is not a URL"),
        ("title,aliases,definition\n", "no terms"),
        (CLEAN + ",G,A bird.,\n", "row 4: the title is empty"),
        (CLEAN + "Tern,,A bird.,\n", "row 4: 'Tern' is defined a second time"),
        (CLEAN + "Gull,,A bird, and a loud one.\n", "row 4: .* is not a URL"),
        (CLEAN + "Gull,,Big, grey, loud,\n", "row 4: more cells than headings"),
    ],
)
def test_a_doubtful_glossary_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


def test_terms_win_and_survive_imports_fetches_and_deletions(island, tmp_path):
    (tmp_path / "more.csv").write_text(
        "title,aliases,definition\nVelmora,,Our boat.\nBuild server,Paris,Ours.\n"
    )
    assert island.import_files(tmp_path / "more.csv").terms == 2
    island.import_files(tmp_path / "island.xml")
    with island.writing() as connection:
        write.put_pages(connection, [Page("Velmora", paragraph="An island.")], Site())
        write.remove(connection, ["Project Heron"])
    assert (island.show("Velmora").description, island.show("Velmora").origin) == ("Our boat.", "more.csv")
    assert island.show("PH-2").title == "Project Heron"
    assert island.show("Paris").title == "Build server"


def test_a_term_can_be_changed_and_forgotten(island, tmp_path):
    (tmp_path / "terms.csv").write_text("title,aliases,definition\nProject Heron,PH-3,Shelved.\n")
    island.import_files(tmp_path / "terms.csv")
    assert island.show("Project Heron").aliases == {"PH-3": 0}
    with pytest.raises(UnknownConceptError, match="Velmora"):
        island.forget(["Project Heron", "Velmora"])
    assert island.show("PH-3").description == "Shelved."
    island.forget("Project Heron")
    assert island.knowledge().entry("Project Heron") is None
