"""Stanza, whose trees are Universal Dependencies already."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from patterns.corpus import Corpus, Token
from patterns.languages import Language
from patterns.runtime.errors import LexbootError, import_extra

PROCESSORS = "tokenize,mwt,pos,lemma,depparse"
PACKAGE = "default_fast"
ALTERNATIVE = "give a folder of Stanza's models with --model FOLDER, or use --parser spacy"


def _location(model: str | None) -> tuple[str, str]:
    """The model folder and package. `model` is either a folder or the name of a package."""
    default_folder = import_extra("stanza.resources.common", "stanza", "--parser stanza").DEFAULT_MODEL_DIR
    return (model, PACKAGE) if model and Path(model).is_dir() else (default_folder, model or PACKAGE)


def download_models(model: str | None, language: Language) -> None:
    folder, package = _location(model)
    # Stanza would fetch its index again on every start, so we note that a download finished.
    finished = Path(folder) / f"lexboot-{Path(package).name}.done"
    if folder == model or finished.exists():
        return
    import stanza

    try:
        stanza.download(language.code, model_dir=folder, package=package, logging_level="ERROR")
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0][:200]
        raise LexbootError(
            f"Cannot download Stanza's package {package}: {cause}. Connect to the internet, {ALTERNATIVE}."
        ) from error
    finished.touch()


class StanzaParser:
    def __init__(self, model: str | None, gpu: bool, language: Language) -> None:
        download_models(model, language)
        folder, package = _location(model)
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
            cause = str(error).splitlines()[0]
            raise LexbootError(
                f"Cannot load Stanza's models from {folder}: {cause} To go on, {ALTERNATIVE}."
            ) from error

    def __call__(self, blocks: list[str]) -> Corpus:
        return corpus_from_stanza(self.pipeline.bulk_process(blocks) if blocks else [])


def corpus_from_stanza(documents: Iterable[Any]) -> Corpus:
    return Corpus.from_tokens([[list(_tokens(s)) for s in document.sentences] for document in documents])


def _tokens(sentence: Any) -> Iterator[Token]:
    for word in sentence.words:
        if word.head is None:
            raise LexbootError("A Stanza document has no parse. Run its depparse processor, or give its text.")
        # The parts of a contraction have no offsets when they are spelled otherwise than the text is.
        span = word.parent if word.start_char is None else word
        labels = (word.text, word.lemma or word.text, word.upos, word.xpos or "_", word.deprel)
        yield Token(*labels, word.head, span.start_char, span.end_char, word.feats or "")
