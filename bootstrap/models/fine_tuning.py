"""Fine-tuning one encoder on all that the labels tell: subjective sentences, their expressions, and ons."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.models.checkpoints import Checkpoint
from bootstrap.models.encoder import BATCH, PLACES, Encoder, EncoderInput, batches, inputs_of, libraries
from bootstrap.models.ons.gold import Gold
from patterns.corpus import Ints, Mask
from patterns.pipeline import Pipeline
from patterns.runtime.files import digest
from patterns.runtime.progress import progress

EPOCHS, MOST_EPOCHS, FEWEST_STEPS = 3, 20, 200  # A small set gets more epochs, to reach that many steps.
LEARNING_RATE = 8e-5  # of the top layer
LOWEST_LAYER, HEAD = 0.25, 5  # times that rate, for the lowest layer and for the new output layer
WARM_UP = 0.06  # the share of the steps over which the rate rises
# Beside the loss on a word's tag. These give the three tasks gradients of like size.
SENTENCE_WEIGHT, EXPRESSION_WEIGHT = 2.5, 0.3


class TrainingExample(NamedTuple):
    passage: EncoderInput
    subjective: bool | None
    """None where only the ons are annotated."""
    on_tags: Ints
    """For each word of the passage, an index of `ON_TAGS`. A table's row gives no words."""
    in_expression: Mask


def examples_of(gold: Sequence[AnnotatedDocument], pipeline: Pipeline, by_word: bool) -> list[TrainingExample]:
    """One for each labelled sentence or, in a document that has none, for each of the parser's."""
    corpus = pipeline.parse_whole(item.document for item in gold)
    ons = Gold.align(corpus, gold)
    tags = ons.tags.copy()
    tags[tags > 0] += len(PLACES) * np.repeat(ons.subjective, ons.stop - ons.first)
    bounds, spans, labels = corpus.document_token_starts, list[tuple[int, int]](), list[bool | None]()
    for number, (item, offset, end) in enumerate(zip(gold, bounds, bounds[1:], strict=False)):
        if not item.sentences:
            starts = corpus.sentence_starts[corpus.document_starts[number] : corpus.document_starts[number + 1] + 1]
            spans += pairwise(starts.tolist())
            labels += [None] * (len(starts) - 1)
        for sentence in item.sentences:
            first, stop = (offset + np.searchsorted(corpus.start[offset:end], sentence[:2])).tolist()
            if first < stop:
                spans.append((first, stop))
                labels.append(sentence.label == "subjective")
    examples = []
    for passage, label, span in zip(inputs_of(corpus, spans), labels, spans, strict=True):
        words = slice(*span) if by_word else slice(0)
        given = passage if by_word else EncoderInput(passage.text)
        examples.append(TrainingExample(given, label, tags[words], ons.in_expression[words]))
    return examples


def fine_tune(name: str, examples: Sequence[TrainingExample], gpu: bool = False, epochs: int | None = None) -> Encoder:
    torch, transformers = libraries()
    passages, random = [example.passage for example in examples], np.random.default_rng(0)
    epochs = epochs or usual_epochs(len(examples))
    steps = epochs * math.ceil(len(examples) / BATCH)
    # A mean over each batch would make a word of a short sentence count for more than others.
    usual_batch = BATCH * (SENTENCE_WEIGHT + np.mean([len(example.on_tags) for example in examples]))
    with torch.random.fork_rng(), progress(f"Fine-tuning {name}", steps) as advance:
        torch.manual_seed(0)
        encoder = Encoder.open(name, gpu)
        optimizer = torch.optim.AdamW(_learning_rates(encoder.model.train()), fused=True)
        schedule = transformers.get_linear_schedule_with_warmup(optimizer, int(WARM_UP * steps), steps)
        labels = [(e.passage.text, e.subjective, e.on_tags.tolist(), e.in_expression.tolist()) for e in examples]
        checkpoint = Checkpoint(digest(name, repr((steps, labels))), torch, optimizer)
        done = checkpoint.restore()
        for step, batch in enumerate(batch for _ in range(epochs) for batch in batches(passages, random)):
            if step >= done:
                torch.manual_seed(step)  # so that the dropout is the same after an interruption
                (_loss(encoder, [examples[n] for n in batch]) / usual_batch).backward()
                torch.nn.utils.clip_grad_norm_(encoder.model.parameters(), 1.0)
            optimizer.step()  # With no gradients it does nothing, and the schedule catches up.
            schedule.step()
            optimizer.zero_grad()
            if step >= done:
                checkpoint.save_if_due(step + 1)
            advance(1)
    checkpoint.discard()
    encoder.model.eval()
    return encoder


def usual_epochs(n_examples: int) -> int:
    """A small set needs more passes, or the encoder would be blended in half trained."""
    return min(MOST_EPOCHS, max(EPOCHS, math.ceil(FEWEST_STEPS * BATCH / n_examples)))


def _learning_rates(model: Any) -> list[dict[str, Any]]:
    """Lower layers hold the general knowledge, so they move less."""
    # The embeddings are half of a small model, and too few of their rows are seen to be worth updating.
    model.get_input_embeddings().requires_grad_(False)
    body = [weight for weight in model.base_model.parameters() if weight.requires_grad]
    rates = dict(zip(body, np.geomspace(LOWEST_LAYER, 1, len(body)).tolist(), strict=True))
    return [{"params": [w], "lr": LEARNING_RATE * rates.get(w, HEAD)} for w in model.parameters() if w.requires_grad]


def _loss(encoder: Encoder, examples: Sequence[TrainingExample]) -> Any:
    torch, _ = libraries()
    passages, subjective, on_tags, in_expression = zip(*examples, strict=True)
    logits, seen = encoder.logits(passages)

    def binary(log_odds: Any, wanted: Any) -> Any:
        return torch.nn.functional.binary_cross_entropy_with_logits(
            log_odds, log_odds.new_tensor(wanted), reduction="sum"
        )

    labelled = [number for number, label in enumerate(subjective) if label is not None]
    tags = torch.as_tensor(np.concatenate(on_tags)[seen], dtype=torch.long, device=encoder.model.device)
    return (
        torch.nn.functional.cross_entropy(logits.on_tags, tags, reduction="sum")
        + EXPRESSION_WEIGHT * binary(logits.expression, np.concatenate(in_expression)[seen])
        + SENTENCE_WEIGHT * binary(logits.sentence[labelled], [subjective[number] for number in labelled])
    )
