"""The attention network of `csrsum` and `qsrsum`, in PyTorch."""

import numpy as np

from conceptsum.arrays import Floats
from conceptsum.errors import MissingExtraError
from conceptsum.lexicon import DIMENSIONS
from conceptsum.methods.features import SHAPES
from conceptsum.methods.passages import Passages
from conceptsum.methods.shapes import check_shapes
from conceptsum.modelfile import Model

try:
    import torch
    from torch import Tensor, nn
    from torch.nn.functional import cosine_similarity
except ImportError as error:
    raise MissingExtraError(
        'csrsum and qsrsum need PyTorch, from the extra "neural": run pip install ".[neural]" '
        "in conceptsum's folder, or pip install torch"
    ) from error

WIDTH = 24
HIDDEN = 48


def as_batch(passages: Passages) -> dict[str, Tensor]:
    return {name: torch.from_numpy(values) for name, values in vars(passages).items()}


def _attend(relevance: Tensor, present: Tensor) -> Tensor:
    """Weights that add up to one over what is present, or zeros if nothing is."""
    return relevance.masked_fill(~present, -1e4).softmax(-1) * present


class Network(nn.Module):
    """Predicts the share of a sentence's bigrams that a person's summary has, against the cluster's mean."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.convolution = nn.Linear(2 * (DIMENSIONS + 2), WIDTH)
        self.word_relation = nn.Linear(DIMENSIONS + 2, WIDTH, bias=False)
        self.preceding = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.following = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        # How sharp each attention is. At zero it is a plain mean.
        self.word_attention = nn.Parameter(torch.tensor(2.0))
        self.context_attention = nn.Parameter(torch.tensor(2.0))
        self.query_attention = nn.Parameter(torch.tensor([1.0, 8.0]))
        self.layers = nn.ModuleDict(
            {
                "surface": nn.Linear(features, HIDDEN),
                "wording": nn.Linear(WIDTH, HIDDEN, bias=False),
                "context": nn.Linear(2, HIDDEN, bias=False),
                "query": nn.Linear(2, HIDDEN, bias=False),
            }
        )
        self.dropout = nn.Dropout(0.2)
        self.output = nn.Linear(HIDDEN, 1)

    def encode(self, vectors: Tensor, sentences: Tensor) -> Tensor:
        """A convolution over pairs of words, pooled by attention to how closely the two are related."""
        # The convolution is linear, so each half is applied to the distinct words and then looked up.
        halves = self.convolution.weight.chunk(2, dim=1)
        left, right = sentences[:, :-1], sentences[:, 1:]
        look_up = nn.functional.embedding
        pairs = look_up(left, vectors @ halves[0].T) + look_up(right, vectors @ halves[1].T)
        related = nn.functional.normalize(self.word_relation(vectors))
        weights = _attend(
            self.word_attention * (look_up(left, related) * look_up(right, related)).sum(-1), left > 0
        )
        return (weights[..., None] * torch.tanh(pairs + self.convolution.bias)).sum(1)

    def _context(self, reader: nn.LSTM, own: Tensor, around: Tensor, present: Tensor) -> Tensor:
        """The cosine of a sentence with one side's context, pooled by attention to what resembles it."""
        states = reader(around)[0]
        weights = _attend(self.context_attention * cosine_similarity(states, own[:, None], dim=-1), present)
        return cosine_similarity((weights[..., None] * states).sum(1), own)

    def forward(self, batch: dict[str, Tensor]) -> tuple[dict[str, Tensor], Tensor]:
        """What each source of evidence gives the hidden layer, and the attention paid to each question."""
        encoded = self.encode(batch["vectors"], batch["sentences"])
        own, questions = encoded[batch["scored"]], encoded[batch["asked"]]
        sides = ((self.preceding, batch["before"]), (self.following, batch["after"]))
        context = [self._context(reader, own, encoded[side], side > 0) for reader, side in sides]
        likeness = cosine_similarity(questions, own[:, None], dim=-1)
        relevance = torch.stack([likeness, batch["matches"]], -1) @ self.query_attention
        attention = _attend(relevance, batch["asked"] > 0)
        query = [
            cosine_similarity((attention[..., None] * questions).sum(1), own),
            (attention * batch["matches"]).sum(1),
        ]
        inputs = {
            "surface": batch["surface"],
            "wording": self.dropout(own),
            "context": torch.stack(context, 1),
            "query": torch.stack(query, 1),
        }
        return {name: self.layers[name](values) for name, values in inputs.items()}, attention

    def score(self, hidden: Tensor) -> Tensor:
        return self.output(hidden.relu())[:, 0]

    def running_scores(self, hidden: dict[str, Tensor]) -> Floats:
        """The prediction from the first source of evidence, from the first two, and so on."""
        return np.stack([self.score(total).numpy() for total in torch.stack(list(hidden.values())).cumsum(0)])


def load_network(model: Model) -> Network:
    """A network with a model's weights, ready to predict."""
    features = len(check_shapes(model, SHAPES)["features"])
    with torch.random.fork_rng([]):  # building layers draws numbers, which must not disturb the caller's
        network = Network(features)
    names = network.state_dict()
    check_shapes(model, {name: ("f", *weights.shape) for name, weights in names.items()})
    network.load_state_dict({name: torch.tensor(np.asarray(model[name], np.float32)) for name in names})
    return network.eval().requires_grad_(False)
