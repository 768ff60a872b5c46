"""Opposites. They share a category's contexts and topic, so they need telling apart by other means."""

from collections.abc import Sequence

import numpy as np

from bootstrap.learning.growth import Group, as_groups, direction
from bootstrap.learning.space import Space
from bootstrap.lexicon.seeds import read_bundled
from patterns.corpus import Floats, Mask

# Standard deviations toward a pole: of a seed that clearly lies there, and of the median seed of a category that does.
CLEARLY, MOSTLY = 1.5, 1


class Poles:
    """Good things and bad things."""

    def __init__(self, space: Space) -> None:
        self.space, self.groups = space, as_groups(read_bundled("poles", space.index.language), space)

    def competitors(self, wanted: Sequence[Group]) -> list[Group]:
        """The pole that is opposite the user's categories, if none of them has seeds there."""
        if len(self.groups) < 2 or any(map(self.is_two_sided, wanted)):
            return []
        leanings = np.array([np.median(self._leanings(group)) for group in wanted])
        good, bad = (leanings > MOSTLY).any(), (leanings < -MOSTLY).any()
        return [self.groups[int(good)]] if good != bad else []

    def is_two_sided(self, group: Group) -> bool:
        """As feelings and morals are."""
        return len(self.groups) == 2 and min((own := self._leanings(group)).max(), -own.min()) > CLEARLY

    def negated_seeds(self, group: Group) -> Mask:
        """Certainty is no kind of uncertainty. But obedience and disobedience are both matters of authority."""
        index = self.space.index
        spellings = {
            other
            for seed in ([] if self.is_two_sided(group) else group.seeds)
            for prefix in index.language.negating_prefixes
            for other in (prefix + seed.term, seed.term.removeprefix(prefix))
            if other != seed.term
        }
        return np.isin(self.space.words, [word for other in spellings for word in index.spellings.get(other, ())])

    def _leanings(self, group: Group) -> Floats:
        axis = direction(self.groups[0].points) - direction(self.groups[1].points)
        return group.points @ axis / max((self.space.points @ axis).std(), 1e-6)
