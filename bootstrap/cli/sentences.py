"""Commands that train the models, and classify sentences."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bootstrap.cli import options
from bootstrap.cli.ons import AsJson
from bootstrap.cli.terminal import Quiet, suggest

Method = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="A published method: rules, rules+patterns, bayes, self-trained or self-trained-rules."
    ),
]
Format = Annotated[
    str | None,
    typer.Option(metavar="text|jsonl|csv|html", help="[default: by --out's suffix; text in a terminal; or jsonl]"),
]
Doclist = Annotated[Path | None, typer.Option("--annotated", metavar="DOCLIST", help="Documents of the MPQA corpus.")]
Labelled = Annotated[Path | None, typer.Option(metavar="FILE", help="A table with the columns text and label.")]


def train(
    run: options.RunFolder,
    clues: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Add a lexicon. May be repeated.")] = None,
    annotated: Doclist = None,
    labelled: Labelled = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FOLDER", help="Fine-tune this Hugging Face model.")
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="The encoder's passes over the labels. [default: 3, or more if few]")
    ] = None,
    gpu: options.Gpu = False,
    text_column: options.TextColumn = None,
    workers: options.WorkerCount = None,
    scheduler: options.Scheduler = None,
    quiet: Quiet = False,
) -> None:
    """Train the sentence classifier and the on tagger. Labels are optional.

    \b
    Example:
      bootstrap train runs/subjective
    """
    from bootstrap import training
    from bootstrap.runs import Run
    from patterns.workers import Workers

    opened = Run.open(run, Workers(workers, scheduler))
    training.train(opened, clues or (), annotated, labelled, encoder, gpu, epochs, text_column)
    suggest("label the sentences of any text", "classify", run, "PATH")


def classify(
    run: options.RunFolder,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Files or folders of text. [default: standard input]"),
    ] = None,
    method: Method = None,
    by_document: Annotated[
        bool, typer.Option("--by-document", help="Give only each document's subjective share.")
    ] = False,
    format: Format = None,
    out: options.OutFile = None,
    text_column: options.TextColumn = None,
    gpu: options.Gpu = False,
    workers: options.WorkerCount = None,
    scheduler: options.Scheduler = None,
    quiet: Quiet = False,
) -> None:
    """Label each sentence subjective or objective, and show the evidence.

    \b
    Example:
      bootstrap classify runs/subjective articles/ --out sentences.html
    """
    from bootstrap.model_files import warn_if_stale
    from bootstrap.output import read_input, write_results
    from bootstrap.review.outputs import check_replaceable
    from bootstrap.sentences import view
    from bootstrap.sentences.storage import load_classifier
    from patterns.pipeline import Pipeline
    from patterns.workers import Workers

    if out:
        check_replaceable(out, paths or ())
    classifier = load_classifier(run, gpu, with_encoder=not method)
    warn_if_stale(run)
    documents, pipeline = read_input(paths, text_column, Pipeline(classifier.parser, Workers(workers, scheduler)))
    results = classifier.by_document(documents, pipeline, method)
    if by_document:
        write_results(view.shares(results), view.DOCUMENTS, format, out)
    else:
        write_results(results, view.SENTENCES, format, out)
    suggest("mark the speech events and private states", "tag", run, *paths or [Path("PATH")])


def generated(
    run: options.RunFolder,
    what: Annotated[str, typer.Argument(metavar="patterns|sentences", help="Which of the two to write.")],
    out: options.OutFile = None,
    workers: options.WorkerCount = None,
    quiet: Quiet = False,
) -> None:
    """Write, as CSV, the patterns or the training set that `train` generated.

    \b
    Example:
      bootstrap generated runs/subjective sentences --out training-set.csv
    """
    from bootstrap.runs import Run
    from bootstrap.sentences.exports import write_generated
    from bootstrap.sentences.storage import load_classifier
    from patterns.workers import Workers

    write_generated(load_classifier(run, with_encoder=False), Run.open(run, Workers(workers)).text, what, out)
    if what == "patterns":
        suggest("find them in any text", "extract", out or "patterns.csv", "PATH")
    else:
        suggest("correct some labels, and learn from them", "train", run, "--labelled", out or "FILE")


def evaluate_sentences(
    run: options.RunFolder,
    annotated: Doclist = None,
    labelled: Labelled = None,
    as_json: AsJson = False,
    text_column: options.TextColumn = None,
    gpu: options.Gpu = False,
    workers: options.WorkerCount = None,
    quiet: Quiet = False,
) -> None:
    """Score every sentence classifier against known labels, beside the published figures.

    \b
    Example:
      bootstrap evaluate sentences runs/subjective --annotated mpqa/doclist.dev
    """
    from bootstrap.evaluation import sentences
    from bootstrap.evaluation.mpqa import read_mpqa
    from bootstrap.sentences.labelled import read_labelled
    from bootstrap.sentences.storage import load_classifier
    from patterns.pipeline import Pipeline
    from patterns.workers import Workers

    if not annotated and not labelled:
        raise typer.BadParameter("Give --annotated DOCLIST or --labelled FILE.")
    gold = [*(read_mpqa(annotated) if annotated else ()), *(read_labelled(labelled, text_column) if labelled else ())]
    classifier = load_classifier(run, gpu)
    scores = sentences.evaluate_sentences(classifier, gold, Pipeline(classifier.parser, Workers(workers)))
    print(json.dumps(scores) if as_json else sentences.format_scores(scores))
    suggest("label the sentences of any text", "classify", run, "PATH")


COMMANDS = (train, classify, generated)
