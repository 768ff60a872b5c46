from types import SimpleNamespace

import numpy as np
import pytest

from bootstrap.models.sentences.expressions import expression_rates


def test_rates_are_smoothed_and_leave_the_own_document_out():
    # Word 0 is in an expression in both documents and word 1 in neither. The features say nothing, so the prior is 1/2.
    seen = SimpleNamespace(document=np.array([0, 1]), words=SimpleNamespace(sentence=np.array([0, 0, 1, 1])))
    word = np.array([0, 1, 0, 1])
    rates, held_out = expression_rates(seen, word, word == 0, word >= 0, np.zeros((3, 1)))
    assert rates == pytest.approx([4 / 6, 2 / 6, 1 / 2])
    assert held_out == pytest.approx([3 / 5, 2 / 5, 3 / 5, 2 / 5])
