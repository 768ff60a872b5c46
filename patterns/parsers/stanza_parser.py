"""Stanza, whose trees are Universal Dependencies already."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from patterns.corpus import Corpus, Token
from patterns.languages import Language
from patterns.runtime.downloads import first_line, retrying
from patterns.runtime.errors import LexbootError, import_extra

PROCESSORS = "tokenize,mwt,pos,lemma,depparse"
PACKAGE = "default_fast"
ALTERNATIVE = "give a folder of Stanza's models with --model FOLDER, or use --parser spacy"


def _location(model: str | None, language: Language) -> tuple[str, str]:
    """The model folder and package. `model` is either a folder or the name of a package."""
    default_folder = import_extra("stanza.resources.common", "stanza", "--parser stanza").DEFAULT_MODEL_DIR
    if not (model and Path(model).is_dir()):
        return default_folder, model or PACKAGE
    # A plain stanza.download() fetches the package "default", whose files are not those of ours.
    for package in (PACKAGE, "default", *_resources(model, language).get("packages", ())):
        if _is_complete(model, package, language):
            return model, package
    raise LexbootError(
        f"{model} holds no whole set of Stanza's {language.name} models ({PROCESSORS}). Give the folder that holds "
        f"resources.json, or fill this one with stanza.download({language.code!r}, model_dir={model!r})."
    )


def _resources(folder: str, language: Language) -> dict[str, Any]:
    """Stanza's index of all the models that it publishes, whether downloaded or not."""
    try:
        listed = json.loads((Path(folder) / "resources.json").read_bytes())
        code = listed[language.code].get("alias", language.code)  # "zh" stands for "zh-hans"
        return dict(listed[code], folder=code)
    except (OSError, ValueError, KeyError):
        return {}


def _is_complete(folder: str, package: str, language: Language) -> bool:
    resources = _resources(folder, language)
    names = resources.get("packages", {}).get(package, {})
    needed = []
    for processor in PROCESSORS.split(","):
        if (name := names.get(processor, package)) in resources.get(processor, ()):
            dependencies = resources[processor][name].get("dependencies", ())
            needed += [(processor, name), *((other["model"], other["package"]) for other in dependencies)]
    files = (Path(folder, resources["folder"], kind, f"{name}.pt") for kind, name in needed)
    return "depparse" in dict(needed) and all(file.is_file() for file in files)


def download_models(model: str | None, language: Language) -> None:
    folder, package = _location(model, language)
    if _is_complete(folder, package, language):  # Stanza would fetch its index again on every start.
        return
    import stanza

    # Without `processors`, it fetches the package's entity and sentiment models too.
    options = {"model_dir": folder, "package": package, "processors": PROCESSORS, "logging_level": "ERROR"}
    try:
        retrying(lambda: stanza.download(language.code, **options), OSError)
    except (OSError, ValueError) as error:
        raise LexbootError(
            f"Cannot download Stanza's package {package}: {first_line(error)}. Connect to the internet, {ALTERNATIVE}."
        ) from error


class StanzaParser:
    def __init__(self, model: str | None, gpu: bool, language: Language) -> None:
        download_models(model, language)
        folder, package = _location(model, language)
        import stanza
        import torch

        if gpu and not torch.cuda.is_available():
            raise LexbootError("PyTorch finds no CUDA GPU. Install a CUDA build of PyTorch, or leave out --gpu.")
        try:
            self.pipeline = stanza.Pipeline(
                language.code,
                dir=folder,
                package=package,
                processors=PROCESSORS,
                use_gpu=gpu,
                depparse_batch_size=5000 if gpu else 1000,  # words; its memory grows with batch × sentence length
                download_method=None,
                logging_level="ERROR",
            )
        except (OSError, ValueError, KeyError) as error:
            raise LexbootError(
                f"Cannot load Stanza's models from {folder}: {first_line(error)} To go on, {ALTERNATIVE}."
            ) from error

    def __call__(self, blocks: list[str]) -> Corpus:
        return corpus_from_stanza(self.pipeline.bulk_process(blocks) if blocks else [])


def has_parse(document: Any) -> bool:
    """Whether it has trees, and offsets to place them in its text."""
    words = list(document.iter_words())
    return bool(words) and all(None not in (w.head, w.deprel, w.upos, w.parent.start_char) for w in words)


def corpus_from_stanza(documents: Iterable[Any]) -> Corpus:
    return Corpus.from_tokens([[list(_tokens(s)) for s in document.sentences] for document in documents])


def _tokens(sentence: Any) -> Iterator[Token]:
    for word in sentence.words:
        # The parts of a contraction have no offsets when they are spelled otherwise than the text is.
        span = word.parent if word.start_char is None else word
        labels = (word.text, word.lemma or word.text, word.upos, word.xpos or "_", word.deprel)
        yield Token(*labels, word.head, span.start_char, span.end_char, word.feats or "")
