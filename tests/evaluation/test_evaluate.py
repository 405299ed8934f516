import json

import numpy as np
import pytest

from conceptsum import Document, summarize
from conceptsum.errors import InputError, OptionError
from conceptsum.evaluation.comparison import evaluate
from conceptsum.evaluation.rouge import References
from conceptsum.methods import METHODS
from support import EXAMPLE, run

TEXTS = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLE.iterdir())]
# Each reference is the opening of the cluster's first document, so `lead` cannot lose.
RECORDS = [
    {"id": f"c{n}", "documents": [TEXTS[n % 4], TEXTS[(n + 1) % 4]], "budget_words": 60 + n,
     "references": [summarize(TEXTS[n % 4], words=60 + n, method="lead").text]}
    for n in range(6)
]  # fmt: skip


@pytest.fixture
def corpus(tmp_path):
    def corpus(records=RECORDS, name="news.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        return tmp_path / name

    return corpus


def test_methods_are_scored_and_compared_with_the_first(corpus):
    lead, default = evaluate(corpus(), ["lead", "default"], workers=1).results
    texts = [summarize(record["documents"], words=record["budget_words"]).text for record in RECORDS]
    recalls = [
        References(record["references"]).recall(text) for record, text in zip(RECORDS, texts, strict=True)
    ]
    assert [attempt.summary for attempt in default.attempts] == texts
    assert (lead.corpus, lead.difference, lead.rouge["2"]["recall"]) == ("news", None, 100)
    assert default.rouge["2"]["recall"] == pytest.approx(np.mean(recalls))
    assert default.difference.mean == pytest.approx(np.mean(recalls) - 100)
    assert default.difference.low < default.difference.mean < default.difference.high < 0


def test_workers_change_nothing(corpus):
    alone, shared = (evaluate(corpus(), workers=count).results[0] for count in (1, 2))
    assert [each.summary for each in alone.attempts] == [each.summary for each in shared.attempts]
    assert alone.rouge == shared.rouge


def test_the_query_is_used_and_titles_only_when_asked_for(corpus):
    title, query = "Trains, ferries and hotels fill up", "What did travellers do?"
    documents = [{"text": text, "title": title, "date": f"2010-04-{19 - n}"} for n, text in enumerate(TEXTS)]
    path = corpus([{"documents": documents, "references": ["Ash."], "query": query}])
    plain, titled = (evaluate(path, metadata=flag).results[0].attempts[0].summary for flag in (False, True))
    assert plain == summarize(TEXTS, query=query).text != summarize(TEXTS).text
    assert titled == summarize([Document(**each) for each in documents], query=query).text != plain


def test_a_refused_cluster_scores_zero_and_is_named(corpus):
    evaluation = evaluate(corpus([RECORDS[0], RECORDS[1] | {"documents": [""]}]), "lead")
    assert evaluation.results[0].rouge["1"]["recall"] == 50
    assert "scores zero on 1 of 2 clusters of news; c1: no usable text" in evaluation.notices[0]


def test_a_corpus_without_a_budget_says_so(corpus):
    assert "sets no budget" in evaluate(corpus([RECORDS[0] | {"budget_words": None}])).notices[0]


def test_all_runs_every_method_or_says_why_not(corpus):
    evaluation = evaluate(corpus(), "all", limit=1)
    left_out = [notice.split()[0] for notice in evaluation.notices]
    assert sorted([result.method for result in evaluation.results] + left_out) == sorted(METHODS)
    assert all("neural" in notice for notice in evaluation.notices)


def test_mistakes_are_found_before_any_work(corpus):
    def no_work(*_):
        raise AssertionError("work began")

    with pytest.raises(InputError, match=r"bad\.jsonl, line 7"):
        evaluate([corpus(), corpus([*RECORDS, {"documents": ["Ash."]}], "bad.jsonl")], progress=no_work)
    for options in ({"methods": ["lead", "leed"]}, {"limit": 0}, {"words": 0}, {"ratio": 0.1}):
        with pytest.raises(OptionError):
            evaluate(corpus(), progress=no_work, **options)


def test_the_command_prints_one_table_for_several_corpora(corpus):
    other = corpus(name="other.jsonl")
    result = run("evaluate", corpus(), f"{other}:45", "--method", "lead", "--method", "default", "--limit", 2)
    lines = result.stdout.splitlines()
    assert (result.returncode, result.stderr) == (0, "")
    assert lines[0].endswith("R-2 against lead")
    assert [lines[2], lines[6]] == ["news, 2 clusters", "other, 2 clusters, 45 words"]
    assert lines[3].split()[:7] == ["lead", *["100.00"] * 6]
    assert max(map(len, lines)) <= 80


def test_the_command_saves_json_and_summaries_of_variants(corpus, tmp_path):
    result = run(
        "evaluate", corpus(), "--limit", 1, "--words", 50, "--method", "default", "--method", "default:trim",
        "--method", "default:query=hotels", "-o", tmp_path / "scores.json", "--summaries", tmp_path / "saved",
    )  # fmt: skip
    assert (result.returncode, result.stdout) == (0, "")
    scores = json.loads((tmp_path / "scores.json").read_text())["results"]
    saved = [json.loads(line) for line in (tmp_path / "saved").read_text().splitlines()]
    assert [(row["system"], row["id"], row["summary"]) for row in saved] == [
        (f"default{label}", "c0", summarize(TEXTS[:2], words=50, **options).text)
        for label, options in [("", {}), (":trim", {"trim": True}), (":query=hotels", {"query": "hotels"})]
    ]
    gain = scores[2]["rouge"]["2"]["recall"] - scores[0]["rouge"]["2"]["recall"]
    assert scores[2]["difference"]["mean"] == pytest.approx(gain)


def test_the_command_refuses_in_one_line(corpus):
    path = corpus()
    before = path.read_bytes()
    for options, cause in [
        (["--summaries", path], "one of the inputs"),
        (["--method", "lead:x=1"], "'x' is not"),
    ]:
        result = run("evaluate", path, *options)
        assert result.returncode and cause in result.stderr and result.stderr.count("\n") == 1
    assert path.read_bytes() == before
