"""A lexicon, applied to what each on says."""

from collections.abc import Iterable, Iterator
from itertools import islice

from bootstrap.measuring.groups import rounded
from bootstrap.measuring.meter import Meter
from patterns.corpus import Document
from patterns.corpus.results import DocumentResult, Result
from patterns.pipeline import Pipeline

BATCH = 200  # documents


def measure_contents(results: Iterable[DocumentResult], meter: Meter, pipeline: Pipeline) -> Iterator[DocumentResult]:
    """Each row gains the `matches` in its content, and its `tone` if the lexicon has one."""
    results = iter(results)
    while batch := list(islice(results, BATCH)):
        rows = [row for result in batch for row in result.rows]
        for row in rows:
            row.update(tone=None, matches=[])
        speaking = [row for row in rows if row["content"]]
        waiting = iter(speaking)
        for measured in (
            meter.measure((Document(row["doc"], _text(row)) for row in speaking), pipeline) if speaking else ()
        ):
            own, hits = list(islice(waiting, len(measured.words))), measured.hits
            for row, tone in zip(own, () if measured.tone is None else measured.tone.tolist(), strict=False):
                row["tone"] = rounded(tone)
            columns = hits.document, hits.start, hits.end, hits.category, hits.negated
            for number, start, end, category, negated in zip(*(column.tolist() for column in columns), strict=True):
                offset, text = own[number]["content"][0]["start"], measured.documents[number].text[start:end]
                match = {"start": offset + start, "end": offset + end, "text": text}
                own[number]["matches"].append(match | {"category": meter.categories[category], "negated": negated})
        yield from batch


def _text(row: Result) -> str:
    """What lies between the pieces is blanked, so that offsets stay true. A comma keeps a negation in its piece."""
    text, start = "", row["content"][0]["start"]
    for piece in row["content"]:
        gap = piece["start"] - start - len(text)
        text += ",".ljust(gap)[:gap] + piece["text"]
    return text
