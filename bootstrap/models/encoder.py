"""A Hugging Face encoder that reads for both models: whether a sentence is subjective, and where its ons lie."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from bootstrap.models.batching import by_length
from patterns.corpus import Corpus, Floats, Ints, Mask, ranges, starts_of
from patterns.runtime.errors import LexbootError, import_extra

FOLDER = "encoder"
BATCH = 16  # sentences
LONGEST_INPUT = 512  # word pieces
PLACES = ("single", "begin", "inside", "end")
ON_TAGS = ("outside", *(f"{place}-{kind}" for kind in ("objective", "subjective") for place in PLACES))
OUTPUTS = (*ON_TAGS, "expression", "sentence")
"""The model's outputs for each word piece. A sentence's score pools the last of them over its pieces."""
LOG_USUAL_LENGTH = 3.0  # so that an untrained model pools to about even odds


class EncoderInput(NamedTuple):
    text: str
    word_starts: Sequence[int] = ()


class Logits(NamedTuple):
    sentence: Any
    """For each passage. The rest are for each word that the model saw."""
    on_tags: Any
    expression: Any


@dataclass
class Encoder:
    """It is far too big to send to workers, so call it in the main process."""

    model: Any
    tokenizer: Any

    def read(self, passages: Sequence[EncoderInput]) -> tuple[Floats, Floats]:
        """Each passage's log odds of being subjective, and each word's probability of each of `ON_TAGS`.

        A word past the model's limit has NaN.
        """
        torch, _ = libraries()
        lengths = np.array([len(passage.word_starts) for passage in passages], int)
        bounds, log_odds = starts_of(lengths), np.zeros(len(passages))
        tags = np.full((bounds[-1], len(ON_TAGS)), np.nan, np.float32)
        with torch.inference_mode():
            for batch in batches(passages):
                logits, seen = self.logits([passages[n] for n in batch])
                log_odds[batch] = logits.sentence.cpu().numpy()
                tags[ranges(bounds[batch], lengths[batch])[seen]] = logits.on_tags.softmax(-1).cpu().numpy()
        return log_odds, tags

    def logits(self, passages: Sequence[EncoderInput]) -> tuple[Logits, Mask]:
        """A word goes by its first piece. The mask tells which words the model saw."""
        inputs = self.tokenizer(
            [passage.text for passage in passages],
            padding=True,
            truncation=True,
            max_length=min(LONGEST_INPUT, self.tokenizer.model_max_length),
            return_tensors="pt",
        ).to(self.model.device)
        outputs = self.model(**inputs).logits
        # One expression is enough to make a sentence subjective, so the pool is a soft maximum.
        pooled = outputs[..., -1].masked_fill(inputs["attention_mask"] == 0, -np.inf).logsumexp(1) - LOG_USUAL_LENGTH
        places = [(n, inputs.char_to_token(n, at)) for n, passage in enumerate(passages) for at in passage.word_starts]
        rows, pieces = np.array([place for place in places if place[1] is not None], np.int64).reshape(-1, 2).T
        words = outputs[rows, pieces]
        return Logits(pooled, words[:, :-2], words[:, -2]), np.array([piece is not None for _, piece in places], bool)

    def save(self, run_folder: Path) -> None:
        folder = run_folder / FOLDER
        with _explaining(f"Cannot write {folder}", "Check that the disk has room."):
            self.model.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)
            for weights in folder.glob("*.safetensors"):  # They come readable by their owner alone.
                shutil.copymode(folder / "config.json", weights)

    @classmethod
    def load(cls, run_folder: Path, gpu: bool = False) -> Encoder:
        if not (folder := run_folder / FOLDER).is_dir():  # Otherwise it would be taken for a name on the hub.
            raise LexbootError(f"The encoder {folder} is missing. Repeat `bootstrap train` with --encoder.")
        return cls.open(str(folder), gpu)

    @classmethod
    def open(cls, name: str, gpu: bool = False) -> Encoder:
        """A model that has no head for `OUTPUTS` gets a random one."""
        torch, transformers = libraries()
        if gpu and not torch.cuda.is_available():
            raise LexbootError("PyTorch finds no CUDA GPU. Leave out --gpu, or install a CUDA build of PyTorch.")
        fix = "Give the name or folder of a Hugging Face encoder with safetensors weights."
        with _explaining(f"Cannot load the encoder {name}", fix):
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model = transformers.AutoModelForTokenClassification.from_pretrained(
                name,
                id2label=dict(enumerate(OUTPUTS)),
                ignore_mismatched_sizes=True,
                use_safetensors=True,
                trust_remote_code=False,
                dtype=torch.float32,
            )
        if not tokenizer.is_fast or tokenizer.pad_token is None:
            raise LexbootError(f"The tokenizer of {name} cannot pad or give offsets. {fix}")
        return cls(model.to("cuda" if gpu else "cpu"), tokenizer)


def inputs_of(corpus: Corpus, token_ranges: Iterable[Sequence[int]]) -> list[EncoderInput]:
    """Rebuilt from the tokens, so that line breaks and runs of spaces make no difference."""
    forms, spaced = corpus.decode(corpus.form), np.append(corpus.end[:-1] < corpus.start[1:], False).tolist()
    passages = []
    for first, stop in token_ranges:
        text, starts = "", []
        for token in range(first, stop):
            starts.append(len(text))
            text += forms[token] + " " * spaced[token]
        passages.append(EncoderInput(text.rstrip(), starts))
    return passages


def batches(passages: Sequence[EncoderInput], random: np.random.Generator | None = None) -> list[Ints]:
    return by_length(np.array([len(passage.text) for passage in passages], int), BATCH, random, jitter=0.1)


def libraries() -> tuple[Any, Any]:
    torch, transformers = (import_extra(name, "encoder", "An encoder") for name in ("torch", "transformers"))
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return torch, transformers


@contextmanager
def _explaining(failure: str, fix: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The hub, safetensors and tokenizers have no narrower class in common.
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise LexbootError(f"{failure}: {cause}. {fix}") from error
