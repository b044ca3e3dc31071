"""Racing oplearn against the closed form in each peer, at the chunk size that suits that peer best."""
from dataclasses import dataclass
from functools import partial
from typing import Any, Callable, Iterator, Optional, Sequence, Union

import oplearn
from problems import Array, Problem, require_equal
from race import Call, Row, fastest, race, seconds
from with_scipy import WithScipy, as_peers_hold_it, half_of, mode_places
from with_torch import WithTorch, WithTorchProducts

Peer = Union[WithScipy, WithTorch]
FFT_KINDS: list[type[Peer]] = [WithScipy, WithTorch]
FFT_PEERS = [kind.name for kind in FFT_KINDS]
PRODUCTS_GROUP = "Against matrix products in place of FFTs"
CHUNK_BYTES = (1 << 17, 1 << 19, 1 << 21, 1 << 23)
TRIAL_BYTES = 1 << 24


@dataclass(frozen=True)
class Contest:
    """Calls that have each run once, and given the same answer."""
    problem: Problem
    calls: dict[str, Call]

    def rows(self, group: str, target: float, times: Optional[dict[str, list[float]]] = None) -> Iterator[Row]:
        times = times or race(self.calls)
        yield Row(group, str(self.problem), times["oplearn"], *fastest(times, FFT_PEERS), target)
        if WithTorchProducts.name in times:
            yield Row(PRODUCTS_GROUP, f"{group.split(',')[0].lower()}, {self.problem}", times["oplearn"],
                      WithTorch.name, times[WithTorchProducts.name])


def tuned(kind: type[Peer], problem: Problem, threads: int, trial: Callable[[Any, int], object]) -> Peer:
    """`trial` runs a peer on the first so many samples."""
    sample_bytes = problem.data()[0][0].nbytes
    chunks = sorted({min(problem.samples, max(1, size // sample_bytes)) for size in CHUNK_BYTES})
    peers = [kind(problem, chunk, threads) for chunk in chunks]
    samples = max(problem.channels + 1, TRIAL_BYTES // sample_bytes)
    return min(peers, key=lambda peer: min(seconds(partial(trial, peer, samples)) for _ in range(2)))


def peer_kinds(problem: Problem) -> Sequence[type[Peer]]:
    return FFT_KINDS if problem.modes is None else [*FFT_KINDS, WithTorchProducts]


def require_same_multiplier(problem: Problem, ours: Array, theirs: Array, peer: str) -> None:
    require_equal(half_of(problem, ours), theirs[mode_places(problem)], problem.dtype, peer)


def fit_contest(problem: Problem, threads: int = 1) -> Contest:
    x, y = problem.data()
    calls: dict[str, Call] = {"oplearn": partial(oplearn.fit, x, y, **problem.options(threads))}
    ours = oplearn.fit(x, y, **problem.options(threads)).multiplier
    for kind in peer_kinds(problem):
        peer = tuned(kind, problem, threads, lambda peer, count: peer.fit(x[:count], y[:count]))
        require_same_multiplier(problem, ours, peer.fit(x, y), peer.name)
        calls[peer.name] = partial(peer.fit, x, y)
    return Contest(problem, calls)


def predict_contest(problem: Problem) -> Contest:
    x, y = problem.data()
    model = oplearn.fit(x[:8], y[:8], **problem.options())
    multiplier, ours = as_peers_hold_it(problem, model.multiplier), model.predict(x, threads=1)
    calls: dict[str, Call] = {"oplearn": partial(model.predict, x, threads=1)}
    for kind in peer_kinds(problem):
        peer = tuned(kind, problem, 1, lambda peer, count: peer.predict(multiplier, x[:count]))
        require_equal(ours, peer.predict(multiplier, x), problem.dtype, peer.name)
        calls[peer.name] = partial(peer.predict, multiplier, x)
    return Contest(problem, calls)
