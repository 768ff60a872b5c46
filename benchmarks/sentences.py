"""The tables in docs/sentences.md: each way of training, scored on MPQA's and CheckThat's held-out sentences.

Usage: python benchmarks/sentences.py DATA [RUN]...

DATA holds mpqa, lexicons and checkthat. Each RUN was trained on doclist.train with --encoder.
"""

import sys
from dataclasses import replace
from pathlib import Path

from bootstrap.annotation.labelled import labelled_sentences, read_labelled
from bootstrap.annotation.mpqa import read_mpqa
from bootstrap.api.training import training_data
from bootstrap.evaluation.sentences import evaluate_sentences, format_scores
from bootstrap.learning.task import Task
from bootstrap.lexicon.formats import read_lexicon
from bootstrap.lexicon.seeds import read_seeds
from bootstrap.models.encoder import Encoder
from bootstrap.models.sentences.clues import OTHER_LIST, as_clues
from bootstrap.models.sentences.supervised import learn_correction
from bootstrap.models.sentences.training import fit_classifier
from bootstrap.runs.run import Run
from bootstrap.vectors.pretrained import Pretrained
from patterns.autoslog.source import TextSource
from patterns.languages import ENGLISH


def main(data: Path, *tuned: Path) -> None:
    mpqa_train, mpqa_dev = (read_mpqa(data / "mpqa" / f"doclist.{part}") for part in ("train", "dev"))
    checkthat_train, checkthat_dev = (read_labelled(data / "checkthat" / f"{part}_en.tsv") for part in ("train", "dev"))
    alone = labelled_sentences(("", d.document.text[s.start : s.end], s.label) for d in mpqa_dev for s in d.sentences)
    lexicon = as_clues(read_lexicon(data / "lexicons" / "subjclueslen1-HLTEMNLP05.tff"))
    training = training_data(
        Run(Task(TextSource(), read_seeds("subjective", ENGLISH), Pretrained(), added_lists=[OTHER_LIST]))
    )

    def report(name, classifier):
        mpqa, single, checkthat = (evaluate_sentences(classifier, gold) for gold in (mpqa_dev, alone, checkthat_dev))
        figures = [mpqa["default"][key] for key in ("accuracy", "calibration_error")]
        figures += [single["default"]["accuracy"], checkthat["default"]["macro_f"]]
        print(f"| {name} |", *(f"{figure:.3f} |" for figure in figures), flush=True)
        return mpqa

    def corrected(classifier, gold):
        scorer = replace(classifier.scorer, correction=learn_correction(classifier, training.task, gold))
        return replace(classifier, scorer=scorer)

    print("| Learned from | MPQA accuracy | Calibration error | Each sentence alone | CheckThat macro F |")
    chains = {}
    for name, clues in (("Seeds", []), ("Seeds, MPQA lexicon", lexicon)):
        classifier = fit_classifier(replace(training, clues=clues))
        chains[name] = report(name, classifier)
        report(f"{name}, CheckThat's labels", corrected(classifier, checkthat_train))
        report(f"{name}, doclist.train", supervised := corrected(classifier, mpqa_train))
        for folder in () if clues else tuned:
            report(f"{name}, doclist.train, the encoder of {folder}", replace(supervised, encoder=Encoder.load(folder)))
    for name, scores in chains.items():
        print(f"\n{name}\n{format_scores(scores)}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
