from functools import partial
from math import log2
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

from bootstrap.api.learning import learn
from bootstrap.learning.basilisk import Basilisk
from bootstrap.learning.bootstrapper import rlogf
from bootstrap.learning.metaboot import MetaBootstrapping
from tests.bootstrap.learning import naive

DATA = Path(__file__).parents[4] / "shared" / "data"
# Four patterns by six words.
MATRIX = csr_array([[1, 1, 1, 0, 0, 0], [1, 0, 1, 1, 0, 0], [0, 0, 0, 1, 1, 1], [0, 1, 0, 0, 0, 0]])


def scores(growth):
    return [(addition.word, addition.category, pytest.approx(addition.score)) for addition in growth.additions]


def test_rlogf():
    assert rlogf(np.array([4, 2, 1]), np.array([8, 3, 1])) == pytest.approx([1, 2 / 3, 0])


def test_avglog_averages_over_all_patterns_of_a_word():
    growth = Basilisk(MATRIX, [[0, 1]]).grow(1)
    assert scores(growth) == [(2, 0, (log2(3) + 1) / 2), (3, 0, (1 + 0) / 2)]
    assert growth.additions[1].patterns.tolist() == [1]


def test_a_clash_goes_to_the_higher_score():
    growth = Basilisk(MATRIX, [[0, 1], [4, 5]], scoring="simple").grow(5)
    assert scores(growth) == [(2, 0, (log2(3) + 1) / 2), (3, 1, log2(3) / 2)]
    assert growth.exhausted == {0: 1, 1: 1}


def test_diff_subtracts_the_best_rival():
    assert scores(Basilisk(MATRIX, [[0, 1], [4, 5]]).grow(1))[1] == (3, 1, log2(3) / 2 - 1 / 2)


def test_meta_bootstrapping_rescores_after_each_pattern():
    # Pattern 0 has 2 of 3 and brings word 2, which lifts pattern 1 to 2 of 3. Then pattern 2 has 1 of 3.
    vote = 1 + 0.01 * 2 / 3
    assert scores(MetaBootstrapping(MATRIX, [[0, 1]]).grow(1)) == [
        (2, 0, 2 * vote),
        (3, 0, vote + 1),
        (4, 0, 1),
        (5, 0, 1),
    ]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("tuned", "plain"),
    [
        (partial(Basilisk, scoring="simple"), partial(naive.basilisk_scores, diff=False)),
        (Basilisk, partial(naive.basilisk_scores, diff=True)),
        (MetaBootstrapping, naive.metaboot_scores),
    ],
    ids=["simple", "diff", "metaboot"],
)
def test_the_tuned_loops_match_the_naive_ones(tuned, plain, seed):
    random = np.random.default_rng(seed)
    dense = random.random((90, 120)) < random.choice([0.02, 0.04, 0.1])
    seeds = random.permutation(120)[: 4 * (1 + seed % 3)].reshape(-1, 4).tolist()
    patterns = [set(np.flatnonzero(row).tolist()) for row in dense]
    added = [(a.cycle, a.category, a.word) for a in tuned(csr_array(dense), seeds).grow(10).additions]
    assert added == naive.grow(plain, patterns, seeds, 10)
    assert added


@pytest.mark.skipif(not DATA.exists(), reason="needs Basilisk 2.0's output in ../shared/data")
def test_basilisk_learns_what_utahs_does():
    run = learn(extractions=DATA / "news-extractions.txt.gz", algorithm="basilisk")
    expected = set((DATA / "news-extractions.expected.txt").read_text().split())
    assert len({candidate.term for candidate in run.learned.candidates} & expected) >= 0.95 * 2000
