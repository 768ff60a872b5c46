"""The writer's own opinion: the classifier, blind to whatever the tagger attributes to others."""

from dataclasses import dataclass

from bootstrap.models.annotator import Annotator
from bootstrap.models.ons.tagger import Tagger
from bootstrap.models.sentences.classifier import Classifier
from patterns.corpus import Corpus
from patterns.corpus.results import Result
from patterns.runtime.errors import LexbootError


@dataclass(repr=False, eq=False)
class WriterClassifier(Annotator):
    classifier: Classifier
    tagger: Tagger

    def __post_init__(self) -> None:
        self.parser, self.encoder = self.classifier.parser, self.classifier.encoder or self.tagger.encoder

    def check(self, option: str | None) -> None:
        if option:
            raise LexbootError("A published method counts anyone's opinion. Give --writer or --method, and not both.")

    def rows(self, corpus: Corpus, option: str | None = None) -> list[list[Result]]:
        return self.classifier.rows(corpus, attributed=self.tagger.attributed(corpus))
