"""Totals for each speaker, across documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bootstrap.measuring.grouping import Grouper, natural_order
from bootstrap.measuring.groups import rounded
from patterns.corpus.results import DocumentResult, Result

SUMS = ("documents", "ons", "subjective", "attributions", "content_words", "quoted_words")
MEANS = ("content_subjectivity", "tone")
SPEAKER_COLUMNS = ("speaker", *SUMS, *MEANS, "counts")
DOMINANT = 0.9  # A bare surname goes to the full name that has this share of the ons among those that end in it.


def speaker_rows(results: Iterable[DocumentResult], grouper: Grouper, categories: Sequence[str]) -> list[Result]:
    """A row for each speaker in each group, with the busiest first. Ons with no speaker make a row of their own."""
    totals: dict[tuple[str | None, tuple[Any, ...]], Counter[Any]] = defaultdict(Counter)
    for result in results:
        key = grouper.key(result.document)
        for speaker in dict.fromkeys(row["speaker"] for row in result.rows):
            totals[speaker, key]["documents"] += 1
        for row in result.rows:
            own = totals[row["speaker"], key]
            own.update({name: row[name] for name in ("content_words", "quoted_words")})
            own.update(ons=1, subjective=row["kind"] == "subjective", attributions=bool(row["content"]))
            own.update({name: row.get(name) or 0 for name in MEANS})
            own.update(("count", match["category"]) for match in row.get("matches", ()))
            own["toned"] += row.get("tone") is not None

    ons: Counter[str] = Counter()
    for (speaker, _), own in totals.items():
        ons.update({speaker: own["ons"]} if speaker else {})
    names = linked_names(ons)
    merged: dict[tuple[str | None, tuple[str | None, ...]], Counter[Any]] = defaultdict(Counter)
    for ((speaker, _), own), key in zip(totals.items(), grouper.settled([key for _, key in totals]), strict=True):
        merged[speaker and names[speaker], key].update(own)
    order = sorted(merged, key=lambda k: (natural_order(k[1]), k[0] is None, -merged[k]["ons"], k[0] or ""))
    return [
        {"speaker": speaker}
        | dict(zip(grouper.names(SPEAKER_COLUMNS), key, strict=True))
        | _figures(merged[speaker, key], categories)
        for speaker, key in order
    ]


def _figures(own: Counter[Any], categories: Sequence[str]) -> Result:
    sizes = own["attributions"], own["toned"]
    means = {name: rounded(own[name] / size) if size else None for name, size in zip(MEANS, sizes, strict=True)}
    counts = {"counts": {category: own["count", category] for category in categories}} if categories else {}
    return {name: int(own[name]) for name in SUMS} | means | counts


def linked_names(ons: Mapping[str, int]) -> dict[str, str]:
    """One spelling for each name, the most used. Letter case and middle initials make no other person."""
    spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for name, count in ons.items():
        parts = name.casefold().replace(".", "").split()
        spellings[tuple(w for n, w in enumerate(parts) if len(w) > 1 or n in (0, len(parts) - 1))][name] = count
    by_surname: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    usual = {words: own.most_common(1)[0][0] for words, own in spellings.items()}
    for words, name in usual.items():
        if len(words) in (2, 3) and all(word[0].isupper() for word in name.split()):
            by_surname[words[-1:]][name] = spellings[words].total()
    for words, fuller in by_surname.items():
        name, count = fuller.most_common(1)[0]
        if words in usual and usual[words][0].isupper() and count >= DOMINANT * fuller.total():
            usual[words] = name
    return {name: usual[words] for words, own in spellings.items() for name in own}
