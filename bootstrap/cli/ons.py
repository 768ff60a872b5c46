"""Commands that tag ons, and score the tagging."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bootstrap.cli import options
from bootstrap.cli.terminal import suggest

Threshold = Annotated[
    float | None, typer.Option(metavar="P", help="Keep the ons with at least this confidence. [default: 0.35]")
]
Doclist = Annotated[Path, typer.Option("--annotated", metavar="DOCLIST", help="Documents of the MPQA corpus.")]


def tag(
    run: options.RunFolder,
    paths: options.InputPaths = None,
    threshold: Threshold = None,
    lexicon: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE_OR_RUN", help="Give its matches and tone in each content. May be repeated."),
    ] = None,
    by_speaker: Annotated[bool, typer.Option("--by-speaker", help="Give only the totals of each speaker.")] = False,
    by: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Group those totals, as measure does. May be repeated.")
    ] = None,
    format: options.Format = None,
    text_column: options.TextColumn = None,
    gpu: options.Gpu = False,
    *,
    output: options.Output,
    computing: options.Computing,
) -> None:
    """Find who says, thinks or feels what: speech events and private states, with speaker and content.

    The formats brat and mpqa fill the folder --out.

    \b
    Example:
      bootstrap tag runs/subjective articles/ --by-speaker --out speakers.csv
    """
    from bootstrap.api.tagging import Tagging
    from bootstrap.models.ons.tagger import Tagger
    from bootstrap.output.standoff import STANDOFF_FORMATS, write_standoff
    from bootstrap.output.writers import FORMATS, write_results
    from bootstrap.runs.model_files import open_model
    from patterns.runtime.errors import LexbootError

    format = format and format.lower()
    if format not in (None, *FORMATS, *STANDOFF_FORMATS):
        raise LexbootError(f"There is no format {format!r}. Choose one of: {', '.join((*FORMATS, *STANDOFF_FORMATS))}.")
    if format in STANDOFF_FORMATS and (lexicon or by_speaker):
        raise LexbootError(f"The {format} format holds only spans. Leave out --lexicon and --by-speaker.")
    tagger = open_model(Tagger, run, gpu)
    job = Tagging(tagger, threshold, lexicon, by_speaker, by or ())
    documents, pipeline = options.read_input(paths, text_column, computing.pipeline(tagger.parser))
    if format in STANDOFF_FORMATS:
        write_standoff(tagger, documents, pipeline, format, output.out, threshold, output.force)
    else:
        out = output.target(*paths or (), *(path for path in lexicon or () if path.is_file()))
        write_results(job.results(documents, pipeline), job.layout, format, out)
    suggest("label the sentences", "classify", run, *paths or [Path("PATH")])


def evaluate_ons(
    run: options.RunFolder,
    annotated: Doclist,
    threshold: Threshold = None,
    as_json: options.AsJson = False,
    gpu: options.Gpu = False,
    *,
    computing: options.Computing,
) -> None:
    """Score the tagger's spans, kinds and sources against annotated ons.

    \b
    Example:
      bootstrap evaluate ons runs/subjective --annotated mpqa/doclist.dev
    """
    from bootstrap.annotation.mpqa import read_mpqa
    from bootstrap.evaluation import ons
    from bootstrap.models.ons.tagger import Tagger
    from bootstrap.runs.model_files import open_model

    gold, tagger = read_mpqa(annotated), open_model(Tagger, run, gpu)
    scores = ons.evaluate_ons(tagger, gold, computing.pipeline(tagger.parser), threshold)
    print(json.dumps(scores) if as_json else ons.format_scores(scores))
    suggest("mark the ons in any text", "tag", run, "PATH")


def evaluate_experiment(
    annotated: Doclist,
    word_list: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A lexicon with the categories of a10. [default: our seeds]")
    ] = None,
    learner: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only knn, svm, ripper, tree, bayes or baseline. May be repeated."),
    ] = None,
    show_models: Annotated[bool, typer.Option("--show-models", help="Print the first fold's rules and tree.")] = False,
    as_json: options.AsJson = False,
    *,
    computing: options.Computing,
) -> None:
    """Repeat the report's ten-fold experiment on one-word ons, beside its Table 2.

    \b
    Example:
      bootstrap evaluate experiment --annotated mpqa/doclist.all --word-list lev-fn-se1.tff
    """
    from bootstrap.annotation.mpqa import read_mpqa
    from bootstrap.evaluation.experiment.cross_validation import format_scores, run_experiment
    from bootstrap.lexicon.formats import read_lexicon
    from patterns.parsers import Parser

    clues = read_lexicon(word_list) if word_list else None
    result = run_experiment(read_mpqa(annotated), clues, learner, computing.pipeline(Parser()))
    models = result.models if show_models else {}
    if as_json:
        print(
            json.dumps(
                {name: own | ({"model": models[name]} if name in models else {}) for name, own in result.scores.items()}
            )
        )
    else:
        print(
            format_scores(result.scores), *(f"{name}, first fold\n{text}" for name, text in models.items()), sep="\n\n"
        )
    suggest("train a tagger for ons of any length", "train", "RUN", "--annotated", annotated)


COMMANDS = (tag,)
