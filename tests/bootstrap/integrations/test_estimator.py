import numpy as np
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import bootstrap
from tests.news import FACT, FEELINGS, OPINION, articles


def test_the_estimator_learns_from_labels_and_leaves_the_run_alone(news_run):
    before = {path: path.read_bytes() for path in news_run.glob("*.*")}
    assert news_run / "candidates.csv" in before
    texts = articles(60, 1, seed=1)
    labels = [int(any(feeling in text for feeling in FEELINGS)) for text in texts]
    pipeline = make_pipeline(clone(bootstrap.SubjectivityClassifier(news_run))).fit(texts, labels)
    assert pipeline.predict([OPINION, FACT]).tolist() == [1, 0]
    assert np.allclose(pipeline.predict_proba([OPINION]).sum(), 1)
    assert {path: path.read_bytes() for path in news_run.glob("*.*")} == before


def test_the_estimator_gives_a_feature_to_a_later_step(news_run):
    pipeline = make_pipeline(bootstrap.SubjectivityClassifier(news_run, supervised=False), LogisticRegression())
    assert pipeline.fit([OPINION, FACT], ["column", "report"]).predict([FACT]).tolist() == ["report"]
