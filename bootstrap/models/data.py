"""What the models are fitted to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.learning.results import Learned
from bootstrap.learning.task import Task
from bootstrap.lexicon.entry import Entry, Key, named_subjective


@dataclass
class TrainingData:
    task: Task
    learned: Learned
    entries: list[Entry]
    """The run's lexicon, with the reviewer's verdicts."""
    labels: Mapping[Key, str]
    clues: Sequence[Entry] = ()
    """From outside lexicons."""
    annotated: Sequence[AnnotatedDocument] = ()
    """MPQA documents, which teach both models, and brat's, which have no labelled sentences."""
    labelled: Sequence[AnnotatedDocument] = ()
    """Sentences of a table, which teach the classifier alone."""

    @property
    def with_sentence_labels(self) -> list[AnnotatedDocument]:
        return [document for document in (*self.annotated, *self.labelled) if document.sentences]

    @cached_property
    def subjective_categories(self) -> set[str]:
        return subjective_categories(self.task, self.learned)


def subjective_categories(task: Task, learned: Learned) -> set[str]:
    """In lower case: those so named, and those of the user's own that the learner found to be subjective."""
    own = {seed.category for seed in task.seeds}
    named = {seed.category for seed in (*task.seeds, *learned.seed_words) if named_subjective(seed.category)}
    return {
        name.lower() for name in named | {c.category for c in learned.candidates if c.strength and c.category in own}
    }
