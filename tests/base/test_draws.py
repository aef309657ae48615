"""What the random functions promise beyond R's recorded draws."""

import multiprocessing
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rlike
from rlike import (
    RlikeError,
    rbeta,
    rbinom,
    rexp,
    rf,
    rgamma,
    rnorm,
    rpois,
    rt,
    runif,
    sample,
    sample_int,
    set_seed,
)
from rlike.numerics.random.stream import seeded

DRAWS = [
    runif,
    rnorm,
    rexp,
    lambda n: rgamma(n, 1.5),
    lambda n: rt(n, 3),
    lambda n: rpois(n, 12),
    lambda n: rbeta(n, 0.5, 2),
    lambda n: rbeta(n, 3, 2),
    lambda n: rf(n, 2, 9),
    lambda n: rpois(n, 9.5),
    lambda n: sample_int(30, n, True),
    lambda n: rbinom(n, 12, 0.3),
    lambda n: rbinom(n, 400, 0.6),
    lambda n: sample_int(40000, n, True),
    lambda n: sample_int(300, n, True, np.arange(300)),
]


@given(st.integers(0, 2**31 - 1), st.sampled_from(DRAWS), st.lists(st.integers(0, 160), min_size=1))
def test_one_long_draw_equals_many_short_ones(seed, draw, counts):
    set_seed(seed)
    whole = [*draw(sum(counts)), *runif(1)]
    set_seed(seed)
    assert [*np.concatenate([draw(count) for count in counts]), *runif(1)] == whole


@pytest.mark.parametrize("draw", DRAWS[3:10])
def test_a_draw_of_several_blocks_equals_many_short_ones(draw):
    set_seed(2)
    whole = [*draw(40_000), *runif(1)]
    set_seed(2)
    assert [*np.concatenate([draw(100) for _ in range(400)]), *runif(1)] == whole


@given(st.integers(0, 2**31 - 1), st.integers(1, 3000), st.floats(0, 1))
def test_a_sample_is_the_start_of_a_permutation(seed, n, share):
    set_seed(seed)
    permutation = sample(n).tolist()
    assert sorted(permutation) == list(range(1, n + 1))
    set_seed(seed)
    assert sample(n, share * n).tolist() == permutation[: int(share * n)]


def test_other_generators_are_left_alone():
    numpy_before, python_before = np.random.get_state(), random.getstate()
    set_seed(1)
    for draw in DRAWS:
        draw(700)
    np.testing.assert_equal(np.random.get_state(), numpy_before)
    assert random.getstate() == python_before


def test_threads_share_one_stream_without_gaps_or_repeats():
    set_seed(5)
    alone = {tuple(rexp(100)) for _ in range(400)}
    set_seed(5)
    with ThreadPoolExecutor(4) as pool:
        assert set(map(tuple, pool.map(rexp, [100] * 400))) == alone


def test_seeded_block_puts_the_stream_back_even_after_an_error():
    set_seed(2)
    inner = runif(3).tolist()
    set_seed(1)
    outer = runif(3).tolist()
    set_seed(1)
    with seeded(None):
        first = runif(1)
    with pytest.raises(KeyError), seeded(2):
        assert runif(3).tolist() == inner
        raise KeyError
    assert [*first, *runif(2)] == outer


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers_draw_apart_and_leave_the_parent_alone():
    set_seed(1)
    first = runif(2).tolist()
    set_seed(1)
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        drawn = {tuple(x) for x in pool.map(runif, [2, 2], chunksize=1)}
    assert len(drawn - {tuple(first)}) == 2
    assert runif(2).tolist() == first


def test_writing_to_a_draw_does_not_change_later_ones():
    def run(spoil):
        set_seed(3)
        for draw in DRAWS * 3:
            values = draw(21)
            yield values.tolist()
            if spoil:
                values[:] = 0

    assert list(run(True)) == list(run(False))


def test_no_seed_starts_somewhere_new():
    set_seed(None)
    first = runif(4).tolist()
    set_seed(None)
    assert runif(4).tolist() != first


def test_results_have_the_types_that_index_and_count():
    assert sample(5).dtype == rbinom(50, 3, 0.5).dtype == np.int64
    assert isinstance(sample(pd.Series([1.5, 2.5])), np.ndarray)  # Labels would undo the shuffle.
    assert rnorm(1).shape == (1,)


def test_arguments_are_not_changed():
    items, weights = np.arange(300), np.arange(300.0)
    sample(items, 100, prob=weights)
    sample(items, 100, True, weights)
    assert items.tolist() == weights.tolist() == list(range(300))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rbinom(1, 2**31 - 1, 0.5), "'size' of 2147483647 or more"),
        (lambda: set_seed(1, "Wichmann-Hill"), "kind='Wichmann-Hill' is not available"),
        (lambda: set_seed(1, "L'Ecuyer-CMRG"), "only R's default, 'Mersenne-Twister'"),
        (lambda: sample({1, 2}), "make a list"),
        (lambda: sample(None), "cannot sample from a NoneType"),
        (lambda: rnorm(2, mean=None), "'mean' must be numeric"),
    ],
)
def test_what_cannot_be_reproduced_is_refused(call, words):
    with pytest.raises(RlikeError, match=words):
        call()


def random_call(rng):
    count, n = (int(10 ** rng.uniform(0, 3.5)) for _ in range(2))
    weights = [rng.random(n), rng.integers(1, 4, n) / 7, 0.5 ** rng.integers(0, 90, n)]
    weights.append(rng.integers(1, 1 + n * n, n))  # A tie or two, which few draws land on.
    prob = weights[rng.integers(4)]
    calls = [
        ("runif", count, -1.5, rng.random(3)),
        ("rnorm", count, 0.0, rng.integers(0, 3, 4) / 2),
        ("rexp", count, rng.random(2)),
        ("rbinom", count, int(10 ** rng.uniform(0, 9)), 10 ** rng.uniform(-3, 0)),
        ("rbinom", count, rng.integers(0, n + 1, 5), rng.random(3)),
        ("rgamma", count, 10 ** rng.uniform(-1.5, 3, 3)),
        ("rpois", count, 10 ** rng.uniform(-1, 4, 3)),
        ("rbeta", count, 10 ** rng.uniform(-1, 2, 3), 10 ** rng.uniform(-1, 2, 2)),
        ("rt", count, 10 ** rng.uniform(0, 2)),
        ("rnbinom", count, 10 ** rng.uniform(-1, 2), rng.random(2)),
        ("sample", float(int(2 ** rng.uniform(0, 51))), count, True),
        ("sample", float(count + int(2 ** rng.uniform(0, 40))), count, False),
        ("sample", n, count, True, prob),
        ("sample", n, min(count, n), False, prob),
    ]
    return calls[rng.integers(len(calls))]


@pytest.mark.live_r
@pytest.mark.parametrize("seed", range(10))
def test_any_interleaving_follows_r(seed):
    from rpy2.robjects import FloatVector, r

    rng = np.random.default_rng(seed)
    r["set.seed"](seed)
    set_seed(seed)
    for _ in range(200):
        name, *arguments = random_call(rng)
        want = r[name](*(FloatVector(a) if np.ndim(a) else a for a in arguments))
        rtol = {"rnorm": 4e-15, "rgamma": 1e-11, "rbeta": 1e-11, "rt": 1e-11}.get(name, 0)
        np.testing.assert_allclose(getattr(rlike, name)(*arguments), want, rtol=rtol, err_msg=name)
