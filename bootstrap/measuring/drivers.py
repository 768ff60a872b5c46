"""The words behind each category's total and each difference between groups. One ambiguous word is often the cause."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bootstrap.measuring.groups import DOCUMENTS, WORDS, Group
from bootstrap.measuring.meter import PER_WORDS

FEWEST_DOCUMENTS = 5  # A smaller group is compared only if there are not two larger ones.

Shares = list[tuple[str, float]]
GroupKey = tuple[str | None, ...]


class Difference(NamedTuple):
    """Between the groups with the highest and the lowest rate."""

    higher: GroupKey
    lower: GroupKey
    gap: float
    words: Shares
    """Each word's share of the gap. Others may pull the other way, so they can add up to more than 1."""


class Drivers(NamedTuple):
    category: str
    total: float
    rate: float
    words: Shares
    difference: Difference | None


def drivers(categories: Sequence[str], groups: Mapping[GroupKey, Group], most: int) -> list[Drivers]:
    overall: dict[int, Counter[str]] = defaultdict(Counter)
    for group in groups.values():
        for (category, word), count in group.words.items():
            overall[category][word] += count
    sizes = {key: group.totals for key, group in groups.items()}
    n_words = max(1, sum(totals[WORDS] for totals in sizes.values()))
    large = [key for key, totals in sizes.items() if totals[DOCUMENTS] >= FEWEST_DOCUMENTS]
    rates = {key: groups[key].rates for key in (large if len(large) > 1 else groups)}

    def difference(number: int) -> Difference | None:
        lower, *_, higher = sorted(rates, key=lambda key: rates[key][number]) if len(rates) > 1 else ((), ())
        if higher == lower or not (gap := rates[higher][number] - rates[lower][number]):
            return None
        shares: Counter[str] = Counter()
        for key, sign in ((higher, 1), (lower, -1)):
            scale = sign * PER_WORDS / max(sizes[key][WORDS], 1) / gap
            shares.update({word: scale * n for (category, word), n in groups[key].words.items() if category == number})
        return Difference(higher, lower, gap, list((+shares).most_common(most)))

    found = []
    for number, name in enumerate(categories):
        total = overall[number].total()
        words = [(word, count / total) for word, count in overall[number].most_common(most)]
        found.append(Drivers(name, total, PER_WORDS * total / n_words, words, difference(number)))
    return found
