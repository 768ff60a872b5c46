"""A guess at strong or weak, for categories of subjective words."""

from collections.abc import Sequence

import numpy as np

from bootstrap.learning.categories import as_written
from bootstrap.learning.growth import Group, as_groups, direction
from bootstrap.learning.space import Space
from bootstrap.lexicon.entry import Entry, named_subjective
from bootstrap.lexicon.seeds import read_bundled
from bootstrap.vectors import WordVectors, unit_rows
from patterns.corpus import Floats, Ints
from patterns.languages import Language

NEIGHBOURS = 3
SUBJECTIVE_ABOVE = 0.08  # Between the 12 subjective and the 21 other model-written seed lists that it was chosen on.


def suggest_strength(space: Space, group: Group, rows: Ints, chances: Floats) -> list[str]:
    """Strong words are surer members, rarer (having fewer senses), and nearer the strong examples than the weak."""
    if not is_subjective(group.name, group.seeds, space.pretrained, space.index.language):
        return [""] * len(rows)
    examples = {
        own.name: direction(own.points) for own in as_groups(read_bundled("strength", space.index.language), space)
    }
    leaning = space.points @ (examples.get("strong", 0) - examples.get("weak", np.zeros(space.points.shape[1])))
    rarity = -np.log(space.index.counts[space.words])
    evidence = 3 * chances + 0.6 * _standard(rarity)[rows] + 0.3 * _standard(leaning)[rows]
    return np.where(evidence > 1, "strong", "weak").tolist()


def is_subjective(name: str, seeds: Sequence[Entry], vectors: WordVectors | None, language: Language) -> bool:
    """By its name, or because most of its seeds are clearly nearer to subjective examples than to any others."""
    if named_subjective(name) or not vectors:
        return named_subjective(name)
    lists = ("subjective", "subjective-clues", "strength", "competitors")
    examples = [seed for own in lists for seed in read_bundled(own, language) if seed.category != "weak"]
    subjective = np.array([named_subjective(seed.category) or seed.category == "strong" for seed in examples])
    if subjective.all() or not subjective.any():  # The language has no examples to compare with.
        return False
    own, points = (vectors([as_written(seed, language) for seed in side]) for side in (seeds, examples))
    similarity = unit_rows(own - points.mean(axis=0)) @ unit_rows(points - points.mean(axis=0)).T
    near, far = (np.sort(similarity[:, side])[:, -NEIGHBOURS:].mean(axis=1) for side in (subjective, ~subjective))
    return bool(np.median(near - far) > SUBJECTIVE_ABOVE)


def _standard(values: Floats) -> Floats:
    return (values - values.mean()) / max(values.std(), 1e-9)
