"""The sentence classifier as a scikit-learn estimator."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, column_or_1d

from bootstrap.annotation.labelled import LABELS
from bootstrap.api.inputs import Seeds, Texts, as_documents
from bootstrap.api.learning import learn
from bootstrap.api.models import Model
from bootstrap.api.training import train
from bootstrap.runs.run import Run
from patterns.corpus import Document, Floats
from patterns.runtime.errors import LexbootError

ADVICE = "Use objective and subjective or 0 and 1, or set supervised=False if the labels are for a later step."


class LabelError(LexbootError, ValueError):
    """scikit-learn expects a ValueError."""


class SubjectivityClassifier(ClassifierMixin, TransformerMixin, BaseEstimator):
    """Labels each text by the mean probability of its sentences, weighted by their length.

    `run` is a `Run` or its folder, which is never changed. With none, `fit` learns from `seeds` and its own texts.
    Labels are optional. With `supervised=False` they are ignored, as they must be when they belong to a later step.
    """

    def __init__(
        self,
        run: Run | str | Path | None = None,
        seeds: Seeds = "subjective",
        clues: Sequence[str | Path] = (),
        supervised: bool = True,
    ) -> None:
        self.run, self.seeds, self.clues, self.supervised = run, seeds, clues, supervised

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required = tags.classifier_tags.multi_class = False
        tags.transformer_tags.preserves_dtype = []
        return tags

    def fit(self, X: Texts, y: Any = None) -> Self:
        documents, labelled = _documents(X), None
        classes = np.array(["objective", "subjective"])
        if y is not None and self.supervised:
            y = _labels(y, len(documents))
            classes = np.unique(y)
            labelled = pandas.DataFrame({"text": [document.text for document in documents], "label": y})
        subjective_column = _subjective_column(classes)

        run = Run.open(self.run) if isinstance(self.run, str | Path) else self.run or learn(documents, self.seeds)
        if run.folder and labelled is None and not self.clues and (run.folder / "training.json").exists():
            self.model_ = Model.open(run.folder)
        else:
            self.model_ = train(run.detached(), self.clues, labelled=labelled)
        self.classes_, self.subjective_column_ = classes, subjective_column  # Last, so that a failed fit is no fit.
        return self

    def fit_transform(self, X: Texts, y: Any = None) -> Floats:
        texts = list(X) if isinstance(X, Iterator) else X  # It is read twice.
        return self.fit(texts, y).transform(texts)

    def transform(self, X: Texts) -> Floats:
        """One column: the probability that each text is subjective."""
        check_is_fitted(self)
        chances = []
        for _, rows in self.model_.classifier.apply(_documents(X)):
            lengths = [row["end"] - row["start"] for row in rows]
            chances.append(np.average([row["p_subjective"] for row in rows], weights=lengths) if rows else 0.0)
        return np.array(chances).reshape(-1, 1)

    def predict_proba(self, X: Texts) -> Floats:
        subjective = self.transform(X)
        return np.hstack([1 - subjective, subjective] if self.subjective_column_ else [subjective, 1 - subjective])

    def predict(self, X: Texts) -> Any:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        return np.array(["p_subjective"], object)


def _labels(y: Any, n_texts: int) -> Any:
    labels = column_or_1d(y, warn=True)
    if len(labels) != n_texts:
        raise LabelError(f"There are {n_texts} texts and {len(labels)} labels. Give one label for each text.")
    if pandas.isna(labels).any():
        raise LabelError("Input y contains NaN or None. Give each text a label, or leave out those that have none.")
    # The first words are those that scikit-learn's contract asks for.
    if (kind := type_of_target(labels, "y", raise_unknown=True)) != "binary":
        raise LabelError(f"Only binary classification is supported. The labels are {kind}. {ADVICE}")
    return labels


def _subjective_column(classes: Any) -> int:
    meanings = [LABELS.get(str(label).strip().lower()) for label in classes]
    if sorted(map(str, meanings)) != ["objective", "subjective"]:
        raise LabelError(f"The classes {classes.tolist()} do not mean objective and subjective. {ADVICE}")
    return meanings.index("subjective")


def _documents(texts: Texts) -> list[Document]:
    """scikit-learn hands a single column on as a table."""
    is_one_column = len(getattr(texts, "shape", ())) == 2 and texts.shape[1] == 1
    return as_documents(pandas.DataFrame(texts).iloc[:, 0] if is_one_column else texts)
