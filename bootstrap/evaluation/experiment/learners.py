"""The report's learners. Each takes training instances, their labels and test instances."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from pandas import DataFrame
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import CategoricalNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from bootstrap.evaluation.experiment.neighbours import nearest_vote
from patterns.corpus import Ints, Mask, starts_of

RARE = "<rare>"


class Outcome(NamedTuple):
    is_on: Mask
    model: str = ""
    """The rules or the tree, to be read."""


Learner = Callable[[DataFrame, Mask, DataFrame], Outcome]


def knn(train: DataFrame, labels: Mask, test: DataFrame) -> Outcome:
    return Outcome(nearest_vote(_codes(train), labels, _codes(test)))


def svm(train: DataFrame, labels: Mask, test: DataFrame) -> Outcome:
    """With SVMlight's defaults: a linear kernel, hinge loss, and C the inverse of a row's squared length."""
    model = LinearSVC(C=1 / train.shape[1], loss="hinge", tol=0.01, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return Outcome(model.fit(_one_hot(train), labels).predict(_one_hot(test)))


def bayes(train: DataFrame, labels: Mask, test: DataFrame) -> Outcome:
    model = CategoricalNB(min_categories=_sizes(train))
    return Outcome(model.fit(_codes(train), labels).predict(_codes(test)))


def tree(train: DataFrame, labels: Mask, test: DataFrame) -> Outcome:
    """Binary splits by information gain. One must gain ten bits in all, which stands in for C4.5's pruning."""
    rows = _one_hot(train)
    useful = np.flatnonzero(rows[labels].sum(axis=0) >= min(2, labels.sum()))
    model = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, min_impurity_decrease=10 / len(labels), random_state=0
    ).fit(rows[:, useful], labels)
    names = np.array([f"{name} = {value}" for name in train for value in train[name].cat.categories])[useful]
    return Outcome(model.predict(_one_hot(test)[:, useful]), "\n".join(_branches(model.tree_, names, 0, "")))


def ripper(train: DataFrame, labels: Mask, test: DataFrame) -> Outcome:
    """The library is pure Python, so it gets only the words that are ons now and then, and no rare context."""
    from wittgenstein import RIPPER

    ons, uses = train.a6[labels].value_counts(), train.a6.value_counts()
    words = ons.index[(ons >= 2) & (ons >= uses[ons.index] / 20)]
    seen, asked = train.a6.isin(words).to_numpy(), test.a6.isin(words).to_numpy()
    common = {name: train[name][labels].value_counts().loc[lambda counts: counts >= 20].index for name in train}
    common["a6"] = words

    def reduced(rows: DataFrame) -> DataFrame:
        # The prefix stops the library from taking a token such as "2002" for a number.
        return DataFrame(
            {n: "=" + rows[n].astype(str).where(rows[n].isin(common[n]), RARE) for n in rows}, dtype=object
        )

    answers = np.zeros(len(test), bool)
    if not asked.any() or labels[seen].all():
        return Outcome(asked)
    rows, truth = reduced(train[seen]).reset_index(drop=True), labels[seen]
    model = RIPPER(k=1, random_state=0)
    with warnings.catch_warnings(action="ignore"):
        model.fit(rows, truth.tolist(), pos_class=True)
    lines = [f"The rules apply where a6 is one of: {', '.join(words)}"]
    asked_rows = reduced(test[asked])
    for number, rule in enumerate(model.ruleset_.rules, 1):
        answers[asked] |= _covered(rule, asked_rows)
        covered, conditions = _covered(rule, rows), ", ".join(f"{c.feature}{c.val}" for c in rule.conds)
        lines.append(f"{number}: YESon :- {conditions} ({truth[covered].sum()}/{(~truth[covered]).sum()}).")
        rows, truth = rows[~covered], truth[~covered]
    return Outcome(answers, "\n".join(lines))


LEARNERS: dict[str, Learner] = {"knn": knn, "svm": svm, "ripper": ripper, "tree": tree, "bayes": bayes}


def _covered(rule: Any, rows: DataFrame) -> Mask:
    return np.all([np.ones(len(rows), bool), *(rows[c.feature] == c.val for c in rule.conds)], axis=0)


def _branches(nodes: Any, names: np.ndarray, node: int, indent: str) -> Iterator[str]:
    """In the style of C4.5: a chain of splits reads as one choice among values."""

    def leaf(node: int) -> str:
        size, shares = nodes.n_node_samples[node], nodes.value[node, 0]
        return f" {'YESon' if shares.argmax() else 'NOon'} ({size}/{round(size * (1 - shares.max()))})"

    while (match := nodes.children_right[node]) >= 0:
        is_leaf = nodes.children_right[match] < 0
        yield f"{indent}{names[nodes.feature[node]]}:{leaf(match) if is_leaf else ''}"
        if not is_leaf:
            yield from _branches(nodes, names, match, indent + "|   ")
        node = nodes.children_left[node]
    yield f"{indent}otherwise:{leaf(node)}"


def _codes(rows: DataFrame) -> Ints:
    return np.column_stack([rows[name].cat.codes for name in rows]).astype(np.int32)


def _sizes(rows: DataFrame) -> list[int]:
    return [len(rows[name].cat.categories) for name in rows]


def _one_hot(rows: DataFrame) -> csr_array:
    offsets = starts_of(_sizes(rows)).astype(np.int32)
    columns = (_codes(rows) + offsets[:-1]).ravel()
    bounds = np.arange(0, len(columns) + 1, rows.shape[1], dtype=np.int32)
    return csr_array((np.ones(len(columns)), columns, bounds), shape=(len(rows), offsets[-1]))
