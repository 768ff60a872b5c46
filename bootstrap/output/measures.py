"""Measured documents, groups and matches, as rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby

from bootstrap.measuring.drivers import Drivers, GroupKey, Shares
from bootstrap.measuring.groups import GROUP_COLUMNS, Tally
from bootstrap.measuring.meter import PER_WORDS, Measured, Meter
from bootstrap.output.layout import Layout, Mark, Passage
from patterns.corpus import Document
from patterns.corpus.results import DocumentResult, Result
from patterns.languages import Language
from patterns.languages.plain import readable_pieces

CONTEXT = 60  # characters on either side of a match
LONGEST_NAME = 24  # With its ending, a column's name then has no more than Stata's 32 characters.
SIGNS = str.maketrans({"+": " plus ", "=": " equal "})
ENDINGS = {"counts": "", "rates": "_rate", "negated": "_negated"}


def document_results(meter: Meter, batch: Measured) -> Iterator[DocumentResult]:
    names, kind = meter.categories, int if (meter.shares == 1).all() else float
    rates = (PER_WORDS * batch.counts / batch.words.clip(1)[:, None]).round(3).tolist()
    counts, negated = (own.round(3).astype(kind).tolist() for own in (batch.counts, batch.negated))
    tones = [None] * len(rates) if batch.tone is None else (batch.tone.round(4) + 0).tolist()
    for document, words, tone, *figures in zip(
        batch.documents, batch.words.tolist(), tones, counts, negated, rates, strict=True
    ):
        by_category = {
            name: dict(zip(names, own, strict=True))
            for name, own in zip(("counts", "negated", "rates"), figures, strict=True)
        }
        yield DocumentResult(document, [{"doc": document.id, "words": words, **by_category, "tone": tone}])


def document_layout(categories: Sequence[str]) -> Layout:
    columns = {
        name + ending: (field, category)
        for category, name in zip(categories, column_names(categories), strict=True)
        for field, ending in ENDINGS.items()
    }

    def cells(row: Result) -> Result:
        return row | {column: row[field][category] for column, (field, category) in columns.items()}

    def summary(result: DocumentResult) -> str:
        row = result.rows[0]
        counts = [
            f"{name} {n:g}" + f" ({row['negated'][name]:g} negated)" * bool(row["negated"][name])
            for name, n in row["counts"].items()
            if n
        ]
        return ", ".join(
            [f"{row['words']:,} words", *counts] + [f"tone {row['tone'] or 0:+.2f}"] * (row["tone"] is not None)
        )

    return Layout("Documents", ("doc", "words", "tone", *columns), {}, lambda _: (), summary, cells)


def column_names(categories: Sequence[str]) -> list[str]:
    """Names that R and Stata take as they are, each its own."""
    taken = {"doc", "words", "tone", *ENDINGS}
    names = []
    for category in categories:
        spelled = re.sub(r"(?<![^\W_])-(?=[^\W_])", "minus ", category.lower()).translate(SIGNS)
        spelled = re.sub(r"([^.]{4})[^.]*\.", r"\1.", spelled) if len(spelled) > LONGEST_NAME else spelled
        stem = re.sub(r"^(?=\d|$)", "c", "_".join(re.findall(r"[^\W_]+", spelled)))[:LONGEST_NAME].rstrip("_")
        choices = (stem if n == 1 else f"{stem[: LONGEST_NAME - 3]}_{n}" for n in count(1))
        names.append(next(name for name in choices if taken.isdisjoint(name + end for end in ENDINGS.values())))
        taken.update(names[-1] + ending for ending in ENDINGS.values())
    return names


def in_context(text: str, start: int, end: int, language: Language) -> tuple[str, str, str]:
    """The match and the whole words around it, each on one line."""
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    before = before.partition(" ")[2] if start > CONTEXT else before
    after = after.rpartition(" ")[0] if end + CONTEXT < len(text) else after
    return readable_pieces(before, text[start:end], after, language)


def hit_results(meter: Meter, batch: Measured) -> Iterator[DocumentResult]:
    for number, hits in groupby(zip(*(column.tolist() for column in batch.hits), strict=True), lambda hit: hit[0]):
        document, rows = batch.documents[number], []
        for _, start, end, entry, category, share, negated, _ in hits:
            before, _, after = in_context(document.text, start, end, meter.language)
            cells = document.id, start, end, before, document.text[start:end], after, meter.categories[category]
            rows.append(
                dict(
                    zip(
                        HITS.columns, (*cells, meter.matcher.entries[entry].term, round(share, 3), negated), strict=True
                    )
                )
            )
        yield DocumentResult(document, rows)


def _hit_passages(result: DocumentResult) -> Iterator[Passage]:
    for row in result.rows:
        start, end, kind = row["start"], row["end"], "negated" if row["negated"] else "match"
        around = max(0, start - len(row["before"])), min(end + len(row["after"]), len(result.document.text))
        yield Passage(
            *around, [Mark(start, end, kind)], row["category"] + ", negated" * row["negated"], kind, is_running=False
        )


HITS = Layout(
    "Matches",
    ("doc", "start", "end", "before", "text", "after", "category", "entry", "weight", "negated"),
    {"match": "blue", "negated": "red"},
    _hit_passages,
    lambda result: f"{len(result.rows):,} matches",
    figures=lambda result: {"matches": len(result.rows), "negated": sum(row["negated"] for row in result.rows)},
)


def group_results(tally: Tally) -> Iterator[DocumentResult]:
    for key, group in tally.groups().items():
        yield DocumentResult(Document(group_name(key), ""), tally.rows_of(key, group))


def group_layout(tally: Tally) -> Layout:
    def passages(result: DocumentResult) -> Iterator[Passage]:
        width = max(map(len, tally.categories))
        for row in result.rows:
            yield Passage(0, 0, label=f"  {row['category']:{width}} {_estimate(row['rate'], row['low'], row['high'])}")

    def summary(result: DocumentResult) -> str:
        row = result.rows[0]
        tone = f", tone {_estimate(row['tone'], row['tone_low'], row['tone_high']).strip()}" if tally.has_tone else ""
        return f"{row['documents']:,} documents{tone}; matches in {PER_WORDS:,} words:"

    return Layout("Groups", (*tally.names, *GROUP_COLUMNS), {}, passages, summary, keys=tally.names)


def _estimate(value: float, low: float | None, high: float | None) -> str:
    return f"{value:7.2f}" + ("" if low is None else f" ({low:.2f} to {high:.2f})")


def group_name(key: GroupKey) -> str:
    return ", ".join("(none)" if value is None else value for value in key) or "All documents"


def driver_lines(found: Iterable[Drivers]) -> Iterator[str]:
    def listed(shares: Shares) -> str:
        return ", ".join(f"{word} {share:.0%}" for word, share in shares)

    for category, total, rate, words, difference in found:
        yield f"{category}: {total:,.0f} matches, {rate:.2f} in {PER_WORDS:,} words. {listed(words)}".rstrip()
        if difference:
            higher, lower, gap, shares = difference
            yield f"  {gap:.2f} more in {group_name(higher)} than in {group_name(lower)}, through {listed(shares)}"
