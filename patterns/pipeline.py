"""The one way to work through a corpus: in batches, each parsed or read from the cache, then handed to a job."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice
from typing import TypeVar

from patterns.corpus import Corpus, Document
from patterns.languages import Language
from patterns.languages.universal import completed
from patterns.parsers import Parser
from patterns.parsers.shards import Memory, ShardCache
from patterns.reading.documents import peeked
from patterns.reading.foreign import detect_language, marked_foreign
from patterns.runtime.files import digest
from patterns.runtime.progress import log, progress
from patterns.runtime.workers import Workers

Result = TypeVar("Result")

BATCH_CHARACTERS = 300_000  # A worker's task. It is fixed, so that results do not depend on the number of workers.
UNPARSED_CHARACTERS = 2_000_000  # for a job with no parser, whose cost is more in batches than in text
MANY_BATCHES = 10  # A job of so many is worth sharing out even if nothing needs parsing.
WORTH_A_PROCESS = 100_000  # Less unparsed text than this is done before new processes have started.
NO_TREES = Corpus.from_tokens([[]])


@dataclass(frozen=True)
class Pipeline:
    parser: Parser = field(default_factory=Parser)
    workers: Workers = field(default_factory=Workers)
    cached: bool = True
    memory: Memory | None = field(default=None, repr=False, compare=False)
    """Takes the place of the disk for new parses, so that text given in Python leaves no trace."""
    is_chosen: bool = False
    """Whether its language was chosen for the text, by the user or the detector, and not by a run on other text."""
    warned: set[str] = field(default_factory=set, repr=False, compare=False)

    @property
    def language(self) -> Language:
        return self.parser.language

    def in_language(self, name: str | None, documents: Iterable[Document]) -> Pipeline:
        """For the language of this name or, with none, for that of the documents."""
        name = name or detect_language(documents, cached=self.cached and self.memory is None).code
        return replace(self, parser=replace(self.parser, language_code=name), is_chosen=True)

    def marked(self, documents: Iterable[Document]) -> Iterator[tuple[Document, bool]]:
        """Each document, and whether it is in another language."""
        return marked_foreign(documents, self.language, self._warn_once, self.is_chosen)

    def map(
        self, job: Callable[[Corpus], Result], documents: Iterable[Document], total: int | None = None
    ) -> Iterator[Result]:
        """Yield `job(batch)` for each batch of whole documents, in order, holding only a few at a time.

        A document in another language keeps its place, and has no sentences.
        The job may run in another process, so it and its result must be picklable.
        """
        shards = ShardCache(self.parser, self.memory) if self.cached else None
        workers = replace(self.workers, count=1) if self.parser.gpu else self.workers
        download = cache(self.parser.download)

        def tasks() -> Iterator[tuple[Callable[[], _Outcome], bool]]:
            own = (replace(d, parse=NO_TREES) if is_foreign else d for d, is_foreign in self.marked(documents))
            ahead, batches = peeked(_batches(own, BATCH_CHARACTERS))
            is_long = job is not _unchanged and len(list(islice(ahead, MANY_BATCHES))) == MANY_BATCHES
            for batch in batches:
                keys = [digest(document.text) for document in batch]
                cached = shards.find(keys) if shards else {}
                found = [
                    cached.get(key) if d.parse is None else (d.parse, 0) for d, key in zip(batch, keys, strict=True)
                ]
                unparsed = [document.text for document, place in zip(batch, found, strict=True) if not place]
                heavy = sum(map(len, unparsed)) >= WORTH_A_PROCESS
                if heavy and not workers.scheduler:
                    download()
                known = Corpus.gather([place for place in found if place])
                task = partial(_process, job, self.parser, batch, known, [bool(place) for place in found])
                yield task, heavy or is_long

        n_documents = n_parsed = 0
        with progress("Reading documents", total) as advance:
            for outcome in workers.map(tasks()):
                if shards and outcome.keys:
                    shards.add(outcome.keys, outcome.parsed)
                n_documents, n_parsed = n_documents + outcome.size, n_parsed + len(outcome.keys)
                advance(outcome.size)
                yield outcome.result  # type: ignore[misc]
        if self.cached and self.memory is None and n_parsed:
            log.info(f"Parsed {n_parsed:,} of {n_documents:,} documents, and cached them.")

    def map_unparsed(self, job: Callable[[list[str]], Result], documents: Iterable[Document]) -> Iterator[Result]:
        """As `map`, for a quick job on each batch's texts, in any language. Local processes would only slow it."""
        batches = _read_ahead(_batches(documents, UNPARSED_CHARACTERS))
        return self.workers.map((partial(job, [document.text for document in batch]), False) for batch in batches)

    def _warn_once(self, message: str) -> None:
        """Training goes through its corpus several times."""
        if message not in self.warned:
            self.warned.add(message)
            log.warning("%s", message)

    def parse(self, documents: Iterable[Document]) -> Iterator[Corpus]:
        return self.map(_unchanged, documents)

    def parse_whole(self, documents: Iterable[Document]) -> Corpus:
        """One corpus, for text that is known to fit in memory."""
        batches = list(self.parse(documents))
        corpus = Corpus.gather([(batch, number) for batch in batches for number in range(len(batch.documents))])
        corpus.documents = [document for batch in batches for document in batch.documents]
        return corpus


@dataclass
class _Outcome:
    result: object
    size: int
    keys: list[str]
    parsed: Corpus


def _process(
    job: Callable[[Corpus], object], parser: Parser, batch: list[Document], known: Corpus, is_known: list[bool]
) -> _Outcome:
    texts = [document.text for document, skip in zip(batch, is_known, strict=True) if not skip]
    parsed = parser.parse(texts) if texts else Corpus.from_tokens([])
    numbers = {True: iter(range(len(batch))), False: iter(range(len(batch)))}
    corpus = Corpus.gather([(known if old else parsed, next(numbers[old])) for old in is_known])
    completed(corpus, parser.language)
    corpus.documents = batch
    return _Outcome(job(corpus), len(batch), [digest(text) for text in texts], parsed)


def _unchanged(corpus: Corpus) -> Corpus:
    return corpus


def _batches(documents: Iterable[Document], characters: int) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 20  # so that a run of empty documents ends a batch too
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _read_ahead(batches: Iterator[list[Document]]) -> Iterator[list[Document]]:
    """The next batch is read while NumPy works on this one."""
    with ThreadPoolExecutor(1) as reader:
        coming: Future[list[Document]] = reader.submit(next, batches, [])
        while batch := coming.result():
            coming = reader.submit(next, batches, [])
            yield batch
