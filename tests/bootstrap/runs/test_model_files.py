import os

from bootstrap.api.training import train
from bootstrap.models import training
from bootstrap.runs.model_files import warn_if_stale
from bootstrap.runs.run import Run
from tests.runs import label


def test_new_labels_make_the_models_stale(folder, warnings):
    os.utime(folder / "training.json", (0, 0))
    warn_if_stale(folder)
    assert not warnings
    label(folder, scorn="reject")
    warn_if_stale(folder)
    assert f"bootstrap train {folder}" in warnings[0]


def test_labels_given_during_training_make_the_models_stale(folder, warnings, monkeypatch):
    fit_classifier = training.fit_classifier

    def while_a_reviewer_works(*arguments):
        label(folder, scorn="reject")
        return fit_classifier(*arguments)

    monkeypatch.setattr(training, "fit_classifier", while_a_reviewer_works)
    train(Run.open(folder))
    warnings.clear()
    warn_if_stale(folder)
    assert f"bootstrap train {folder}" in warnings[0]
