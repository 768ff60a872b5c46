"""Lexicons, sentence classifiers and an on tagger from seed words and unannotated text.

run = bootstrap.learn(texts, seeds={"subjective": ["hatred", "delight", "nonsense"]})
model = bootstrap.train(run)
run.candidates, model.classify(texts), model.tag(texts)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bootstrap.api.learning import learn
    from bootstrap.api.measuring import measure
    from bootstrap.api.models import Model
    from bootstrap.api.run import Run
    from bootstrap.api.training import train
    from bootstrap.integrations.estimator import SubjectivityClassifier
    from patterns.runtime.errors import LexbootError

__all__ = ["LexbootError", "Model", "Run", "SubjectivityClassifier", "learn", "measure", "train"]

# Each name is imported on first use, so that the command line starts at once.
_HOMES = {
    "LexbootError": "patterns.runtime.errors",
    "Model": "bootstrap.api.models",
    "Run": "bootstrap.api.run",
    "SubjectivityClassifier": "bootstrap.integrations.estimator",
    "learn": "bootstrap.api.learning",
    "measure": "bootstrap.api.measuring",
    "train": "bootstrap.api.training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bootstrap' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
