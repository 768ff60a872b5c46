"""The tables in docs/sentences.md: each way of training, scored on MPQA's and CheckThat's held-out sentences.

Usage: python benchmarks/sentences.py DATA [RUN]...

DATA holds mpqa, lexicons and checkthat. Each RUN was trained on doclist.train with --encoder.
"""

import sys
from dataclasses import replace
from pathlib import Path

from bootstrap.encoder import Encoder
from bootstrap.evaluation.mpqa import read_mpqa
from bootstrap.evaluation.sentences import evaluate_sentences, format_scores
from bootstrap.runs import Run
from bootstrap.seeds import read_seeds
from bootstrap.sentences.clues import OTHER_LIST, gather_clues, read_clues
from bootstrap.sentences.labelled import labelled_sentences, read_labelled
from bootstrap.sentences.learning import learn_classifier
from bootstrap.sentences.supervised import learn_correction
from patterns.text import Text


def main(data: Path, *tuned: Path) -> None:
    mpqa_train, mpqa_dev = (read_mpqa(data / "mpqa" / f"doclist.{part}") for part in ("train", "dev"))
    checkthat_train, checkthat_dev = (read_labelled(data / "checkthat" / f"{part}_en.tsv") for part in ("train", "dev"))
    alone = labelled_sentences(("", d.document.text[s.start : s.end], s.label) for d in mpqa_dev for s in d.sentences)
    lexicon = read_clues(data / "lexicons" / "subjclueslen1-HLTEMNLP05.tff")
    run = Run(Text(), read_seeds("subjective"), added_lists=[OTHER_LIST])
    run.update()

    def report(name, classifier):
        mpqa, single, checkthat = (evaluate_sentences(classifier, gold) for gold in (mpqa_dev, alone, checkthat_dev))
        figures = [mpqa["default"][key] for key in ("accuracy", "calibration_error")]
        figures += [single["default"]["accuracy"], checkthat["default"]["macro_f"]]
        print(f"| {name} |", *(f"{figure:.3f} |" for figure in figures), flush=True)
        return mpqa

    def corrected(classifier, gold):
        graded = replace(classifier.graded, correction=learn_correction(classifier, run, gold))
        return replace(classifier, graded=graded)

    print("| Learned from | MPQA accuracy | Calibration error | Each sentence alone | CheckThat macro F |")
    chains = {}
    for name, clues in (("Seeds", []), ("Seeds, MPQA lexicon", lexicon)):
        classifier = learn_classifier(run.text, gather_clues(run, clues))
        chains[name] = report(name, classifier)
        report(f"{name}, CheckThat's labels", corrected(classifier, checkthat_train))
        report(f"{name}, doclist.train", supervised := corrected(classifier, mpqa_train))
        for folder in () if clues else tuned:
            report(f"{name}, doclist.train, the encoder of {folder}", replace(supervised, encoder=Encoder.load(folder)))
    for name, scores in chains.items():
        print(f"\n{name}\n{format_scores(scores)}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
