"""Commands that train the models, and classify sentences."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootstrap.cli import options
from bootstrap.cli.terminal import suggest

if TYPE_CHECKING:
    from bootstrap.models.annotator import Annotator

Method = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="A published method: rules, rules+patterns, bayes, self-trained or self-trained-rules."
    ),
]
Writer = Annotated[
    bool, typer.Option("--writer", help="Count only the writer's own opinion, and none that is reported.")
]
Doclist = Annotated[
    list[Path] | None,
    typer.Option("--annotated", metavar="DOCLIST", help="Documents of the MPQA corpus. May be repeated."),
]
Labelled = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="A table with the columns text and label. May be repeated.")
]


def train(
    run: options.RunFolder,
    clues: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Add a lexicon. May be repeated.")] = None,
    annotated: Annotated[
        list[Path] | None,
        typer.Option(metavar="DOCLIST_OR_FOLDER", help="An MPQA doclist, or a brat folder. May be repeated."),
    ] = None,
    labelled: Labelled = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FOLDER", help="Fine-tune this Hugging Face model.")
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="The encoder's passes over the labels. [default: 3, or more if few]")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Forget the options of the last training.")] = False,
    gpu: options.Gpu = False,
    text_column: options.TextColumn = None,
    *,
    computing: options.Computing,
) -> None:
    """Train the sentence classifier and the on tagger. Labels are optional.

    \b
    Example:
      bootstrap train runs/subjective
    """
    from bootstrap.api import training
    from bootstrap.runs.run import Run

    opened = Run.open(run, computing.pool())
    training.train(
        opened,
        clues or (),
        annotated=annotated,
        labelled=labelled,
        encoder=encoder,
        gpu=gpu,
        epochs=epochs,
        text_column=text_column,
        fresh=fresh,
    )
    suggest("label the sentences of any text", "classify", run, "PATH")


def classify(
    run: options.RunFolder,
    paths: options.InputPaths = None,
    method: Method = None,
    writer: Writer = False,
    by_document: Annotated[
        bool, typer.Option("--by-document", help="Give only each document's subjective share.")
    ] = False,
    format: options.Format = None,
    text_column: options.TextColumn = None,
    gpu: options.Gpu = False,
    *,
    output: options.Output,
    computing: options.Computing,
) -> None:
    """Label each sentence subjective or objective, and show the evidence.

    \b
    Example:
      bootstrap classify runs/subjective articles/ --out sentences.html
    """
    from bootstrap.output.sentences import DOCUMENTS, SENTENCES, shares
    from bootstrap.output.writers import write_results

    out = output.target(*paths or ())
    classifier = _open_classifier(run, gpu, writer)
    documents, pipeline = options.read_input(paths, text_column, computing.pipeline(classifier.parser))
    results = classifier.apply(documents, pipeline, method)
    if by_document:
        write_results(shares(results), DOCUMENTS, format, out)
    else:
        write_results(results, SENTENCES, format, out)
    suggest("mark the speech events and private states", "tag", run, *paths or [Path("PATH")])


def generated(
    run: options.RunFolder,
    what: Annotated[str, typer.Argument(metavar="patterns|sentences", help="Which of the two to write.")],
    *,
    output: options.Output,
    computing: options.Computing,
) -> None:
    """Write, as CSV, the patterns or the training set that `train` generated.

    \b
    Example:
      bootstrap generated runs/subjective sentences --out training-set.csv
    """
    from bootstrap.models.sentences.classifier import Classifier
    from bootstrap.output.generated import write_generated
    from bootstrap.runs.model_files import open_model
    from bootstrap.runs.run import Run

    write_generated(open_model(Classifier, run), Run.open(run, computing.pool()).task.source, what, output.target())
    if what == "patterns":
        suggest("find them in any text", "extract", output.out or "patterns.csv", "PATH")
    else:
        suggest("correct some labels, and learn from them", "train", run, "--labelled", output.out or "FILE")


def evaluate_sentences(
    run: options.RunFolder,
    annotated: Doclist = None,
    labelled: Labelled = None,
    writer: Writer = False,
    as_json: options.AsJson = False,
    text_column: options.TextColumn = None,
    gpu: options.Gpu = False,
    *,
    computing: options.Computing,
) -> None:
    """Score every sentence classifier against known labels, beside the published figures.

    \b
    Example:
      bootstrap evaluate sentences runs/subjective --annotated mpqa/doclist.dev
    """
    from bootstrap.annotation.labelled import read_labelled
    from bootstrap.annotation.mpqa import read_mpqa
    from bootstrap.evaluation import sentences

    if not annotated and not labelled:
        raise typer.BadParameter("Give --annotated DOCLIST or --labelled FILE.")
    gold = [document for path in annotated or () for document in read_mpqa(path)]
    gold += [row for path in labelled or () for row in read_labelled(path, text_column)]
    classifier = _open_classifier(run, gpu, writer)
    scores = sentences.evaluate_sentences(classifier, gold, computing.pipeline(classifier.parser))
    print(json.dumps(scores) if as_json else sentences.format_scores(scores))
    suggest("label the sentences of any text", "classify", run, "PATH")


def _open_classifier(run: Path, gpu: bool, writer: bool) -> "Annotator":
    from bootstrap.models.sentences.classifier import Classifier
    from bootstrap.runs.model_files import open_model

    if not writer:
        return open_model(Classifier, run, gpu)
    from bootstrap.api.models import Model

    return Model.open(run, gpu).writer


COMMANDS = (train, classify, generated)
