import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks, get_tags

import bootstrap
from bootstrap.api.inputs import as_documents
from bootstrap.integrations import estimator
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


# Those left out are about numeric features, or need classes that mean something else than ours.
CHECKS = """estimator_cloneable estimator_tags_renamed valid_tag_types estimator_repr no_attributes_set_in_init
    do_not_raise_errors_in_init_or_set_params mixin_order parameters_default_constructible get_params_invariance
    set_params fit_score_takes_y estimators_overwrite_params dont_overwrite_parameters estimators_fit_returns_self
    estimators_unfitted transformers_unfitted estimators_pickle pipeline_consistency dict_unchanged fit_idempotent
    fit_check_is_fitted methods_sample_order_invariance methods_subset_invariance classifiers_one_label
    classifiers_regression_target classifier_not_supporting_multiclass supervised_y_2d supervised_y_no_nan"""


@pytest.mark.filterwarnings("ignore:invalid value encountered in cast")
@pytest.mark.parametrize("check", CHECKS.split())
def test_scikit_learns_checks(check, news_run, monkeypatch):
    """They give rows of numbers, each of which stands for a text here. Training is tested above."""
    model = bootstrap.Model.open(news_run)
    monkeypatch.setattr(estimator, "train", lambda *arguments, **options: model)
    monkeypatch.setattr(
        estimator, "_documents", lambda X: as_documents([OPINION if row[0] % 1 > 0.5 else FACT for row in X])
    )
    monkeypatch.setitem(estimator.LABELS, "2", "objective")  # Some number their classes from 1.
    getattr(estimator_checks, f"check_{check}")("SubjectivityClassifier", bootstrap.SubjectivityClassifier(news_run))


def test_the_tags_say_that_it_takes_text_and_needs_no_labels():
    tags = get_tags(bootstrap.SubjectivityClassifier())
    assert (tags.input_tags.string, tags.input_tags.two_d_array, tags.target_tags.required) == (True, False, False)


@pytest.mark.parametrize(
    ("labels", "message"),
    [([1], "2 texts and 1 labels"), (["subjective", None], "NaN or None"), (["a", "b"], "do not mean")],
)
def test_bad_labels_leave_it_unfitted(labels, message):
    classifier = bootstrap.SubjectivityClassifier()
    with pytest.raises(ValueError, match=message) as caught:
        classifier.fit([OPINION, FACT], labels)
    assert isinstance(caught.value, bootstrap.LexbootError)
    with pytest.raises(NotFittedError):
        classifier.predict([FACT])


def test_a_clone_of_one_that_holds_a_run_transforms_a_generator_to_a_table(news_run):
    classifier = clone(bootstrap.SubjectivityClassifier(bootstrap.Run.open(news_run))).set_output(transform="pandas")
    table = classifier.fit_transform(text for text in (OPINION, FACT))
    assert table["p_subjective"].round().tolist() == [1, 0]
