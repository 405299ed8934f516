"""The quick forms of array operations give what the plain ones do."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import conceptsum
from conceptsum.arrays import Directory, distinct, first_places
from conceptsum.modelfile import shipped_model
from conceptsum.noise.features import features
from conceptsum.noise.filter import feature_table, probabilities, shape_of
from conceptsum.signals.registry import gather_evidence
from conceptsum.text.paragraphs import squash
from support import EXAMPLE


@given(st.integers(0, 999), st.integers(0, 3000), st.sampled_from([np.uint32, np.uint64]), st.booleans())
def test_a_directory_finds_each_key_however_they_are_spread(seed, size, dtype, crowded):
    largest = np.iinfo(dtype).max
    keys = np.unique(np.random.default_rng(seed).integers(0, 5000 if crowded else largest, size, dtype))
    wanted = np.concatenate([keys, keys + dtype(1), np.array([0, largest], dtype)])
    places = {key: place for place, key in enumerate(keys.tolist())}
    assert Directory(keys).find(wanted).tolist() == [places.get(key, -1) for key in wanted.tolist()]


@given(st.lists(st.integers(-20, 20)))
def test_distinct_values_are_those_of_numpy(numbers):
    values = np.array(numbers, int)
    found, which = distinct(values)
    expected = np.unique(values, return_index=True, return_inverse=True)
    assert all(map(np.array_equal, (found, first_places(which, len(found)), which), expected))


@given(st.text("ab \t\xa0\u2003\u3000"))
def test_any_white_space_is_squashed(text):
    assert squash(text) == " ".join(text.split())


@pytest.mark.parametrize("query", [None, "Where did the ash fall?"])
@pytest.mark.parametrize("left_out", ["nothing", "/stem", "shape/"])
def test_the_filter_gives_what_its_network_does_on_the_table_that_it_was_trained_on(query, left_out):
    model = dict(shipped_model("default"))
    kept = [left_out not in name for name in model["features"]]
    model["features"], model["hidden weights"] = model["features"][kept], model["hidden weights"][:, kept]
    analysis, _ = conceptsum.Summarizer(query=query).analyse(EXAMPLE)
    found, shape = features(analysis, gather_evidence(analysis), 100), shape_of(analysis)
    table = feature_table(found, model["features"].tolist(), len(analysis.units))
    hidden = np.maximum(table.T @ model["hidden weights"][shape] + model["hidden biases"][shape], 0)
    logits = hidden @ model["output weights"][shape] + model["output bias"][shape]
    assert probabilities(analysis, 100, model) == pytest.approx(1 / (1 + np.exp(-logits)), abs=1e-5)
