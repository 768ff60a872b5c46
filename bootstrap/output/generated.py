"""What the published chain generates on the way: patterns, and a training set."""

from collections.abc import Iterator

from bootstrap.models.sentences.classifier import LABELS, Classifier
from bootstrap.models.sentences.training import MOST_CHARACTERS
from bootstrap.output.targets import Target
from patterns.autoslog.source import TextSource
from patterns.corpus.results import Result
from patterns.reading.tables import write_table
from patterns.runtime.errors import LexbootError

PATTERN_COLUMNS = ("pattern", "role", "round", "frequency", "p")
SENTENCE_COLUMNS = ("text", "label", "doc", "start", "end")


def learned_patterns(classifier: Classifier) -> list[Result]:
    """Most frequent first. The label is called `role`, so that `bootstrap extract` can apply the table."""
    rows = []
    for name, learned in (("first", classifier.first.patterns), ("self-trained", classifier.self_trained.patterns)):
        for key, frequency, p, label in zip(*(column.tolist() for column in (*learned, learned.labels)), strict=True):
            cells = classifier.pattern_texts[key], LABELS[label], name, frequency, round(p, 3)
            rows.append(dict(zip(PATTERN_COLUMNS, cells, strict=True)))
    return sorted(rows, key=lambda row: (row["round"], row["role"] == "objective", -row["frequency"], row["pattern"]))


def training_set(classifier: Classifier, text: TextSource) -> Iterator[Result]:
    """The sentences of the run's corpus that the two rules labelled."""
    results = classifier.apply(text.sample(MOST_CHARACTERS), text.pipeline, "rules")
    return (row for result in results for row in result.rows if row["label"] != "unknown")


def write_generated(classifier: Classifier, text: TextSource, what: str, out: Target) -> None:
    if what not in ("patterns", "sentences"):
        raise LexbootError(f"Training generates no {what!r}. Choose patterns or sentences.")
    with out.open("utf-8-sig") as file:
        if what == "patterns":
            write_table(file, PATTERN_COLUMNS, learned_patterns(classifier))
        else:
            write_table(file, SENTENCE_COLUMNS, training_set(classifier, text))
