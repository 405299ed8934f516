import json

from conceptsum.store import write
from conceptsum.store.page import Page, Site
from dumps import ISLAND, write_dump
from support import run


def test_import_then_show_and_stats(kb, tmp_path):
    done = run("kb", "import", write_dump(tmp_path / "d.xml.bz2", ISLAND), "--kb", kb.path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "5 concepts, 1 redirect and 1 disambiguation page" in done.stdout
    shown = run("kb", "show", "Isle", "of", "Velmora", env={"CONCEPTSUM_KB": str(kb.path)}).stdout
    for part in ("wiki/Velmora", "is an island", "the island (1)", "Kelp farming", "Weight", "d.xml.bz2"):
        assert part in shown
    stats = json.loads(run("kb", "stats", "--format", "json", "--kb", kb.path).stdout)
    assert [layer["source"] for layer in stats["layers"]] == ["dump", "pack"]
    assert (stats["layers"][0]["concepts"], stats["layers"][0]["redirects"]) == (5, 1)


def test_the_pack_alone(kb):
    done = run("kb", "show", "United Nations", "--format", "json", "--kb", kb.path)
    concept = json.loads(done.stdout)
    assert concept["source"] == "pack" and concept["weight"] > 0.5 and concept["links"] and concept["aliases"]
    assert f"no store at {kb.path}" in done.stderr
    done = run("kb", "stats")
    assert "starter pack" in done.stdout and done.stderr == ""
    assert not kb.path.parent.exists()


def test_an_unknown_concept_is_one_line():
    done = run("kb", "show", "Zzyzzq Qq")
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "Zzyzzq Qq" in done.stderr


def test_a_paragraph_cannot_steer_the_terminal(kb):
    with kb.writing() as connection:
        write.put_pages(connection, [Page("Tern", paragraph="Some \x1b[31mred words.")], Site())
    shown = run("kb", "show", "Tern", "--kb", kb.path).stdout
    assert "red" in shown and "\x1b" not in shown
