"""A guess at strong or weak, for categories of subjective words."""

from collections.abc import Iterable

import numpy as np

from bootstrap.learning.categories import family_of
from bootstrap.learning.competitors import as_groups
from bootstrap.learning.growth import Group, direction
from bootstrap.learning.space import Space
from bootstrap.lexicon.entry import Entry, named_subjective
from bootstrap.lexicon.seeds import read_bundled
from patterns.corpus import Floats, Ints

SUBJECTIVE_ABOVE = -0.04


def suggest_strength(space: Space, family: str, group: Group, rows: Ints, chances: Floats) -> list[str]:
    """Strong words are surer members, rarer (having fewer senses), and nearer the strong examples than the weak."""
    if not _is_subjective(space, family, group):
        return [""] * len(rows)
    examples = {
        own.name: direction(own.points)
        for own in as_groups(read_bundled("strength", space.index.language), space, family)
    }
    leaning = space.points @ (examples.get("strong", 0) - examples.get("weak", np.zeros(space.points.shape[1])))
    rarity = -np.log(space.index.counts[space.words])
    evidence = 3 * chances + 0.6 * _standard(rarity)[rows] + 0.3 * _standard(leaning)[rows]
    return np.where(evidence > 1, "strong", "weak").tolist()


def _is_subjective(space: Space, family: str, group: Group) -> bool:
    """By its name, or because its seeds are about as near the strong examples as they are to words in general."""

    vectors, language = space.pretrained, space.index.language
    if named_subjective(group.name) or not vectors:
        return named_subjective(group.name)

    def centre(seeds: Iterable[Entry]) -> Floats:
        return direction(vectors([seed.term for seed in seeds]))

    strong = centre(
        s for s in read_bundled("strength", language) if s.category == "strong" and family_of(s.pos) == family
    )
    general = centre(seed for seed in read_bundled("competitors", language) if family_of(seed.pos) == family)
    return bool(centre(group.seeds) @ (strong - general) > SUBJECTIVE_ABOVE)


def _standard(values: Floats) -> Floats:
    return (values - values.mean()) / max(values.std(), 1e-9)
