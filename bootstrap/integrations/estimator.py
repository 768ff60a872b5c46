"""The sentence classifier as a scikit-learn estimator."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from bootstrap.annotation.labelled import LABELS
from bootstrap.api.inputs import Seeds, Texts, as_documents
from bootstrap.api.learning import learn
from bootstrap.api.models import Model
from bootstrap.api.training import train
from bootstrap.runs.run import Run
from patterns.corpus import Document, Floats
from patterns.runtime.errors import LexbootError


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

    def fit(self, X: Texts, y: Any = None) -> Self:
        documents, labelled = _documents(X), None
        self.classes_ = np.array(["objective", "subjective"])
        if y is not None and self.supervised:
            self.classes_ = np.unique(y)
            labelled = pandas.DataFrame({"text": [document.text for document in documents], "label": np.asarray(y)})
        meanings = [LABELS.get(str(label).strip().lower()) for label in self.classes_]
        if sorted(map(str, meanings)) != ["objective", "subjective"]:
            raise LexbootError(
                f"The labels {self.classes_.tolist()} do not mean objective and subjective. Use those or 0 and 1, "
                "or set supervised=False if they are for a later step."
            )
        self.subjective_column_ = meanings.index("subjective")

        run = Run.open(self.run) if isinstance(self.run, str | Path) else self.run or learn(documents, self.seeds)
        if run.folder and labelled is None and not self.clues and (run.folder / "training.json").exists():
            self.model_ = Model.open(run.folder)
        else:
            self.model_ = train(run.detached(), self.clues, labelled=labelled)
        return self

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
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        return np.array(["p_subjective"], object)


def _documents(texts: Texts) -> list[Document]:
    """scikit-learn hands a single column on as a table."""
    is_one_column = len(getattr(texts, "shape", ())) == 2 and texts.shape[1] == 1
    return as_documents(pandas.DataFrame(texts).iloc[:, 0] if is_one_column else texts)
