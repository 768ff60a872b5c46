"""Features a1 to a10, for each token."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.matching import TermMatcher
from bootstrap.models.ons.tokens import Tokens
from patterns.corpus import Corpus, Ints
from patterns.languages import ENGLISH

UNLISTED, NOTHING = "NO", "NONE"


def instances(corpus: Corpus, word_list: Sequence[Entry]) -> pd.DataFrame:
    """As in the report, the window runs backwards: a4 is the second token after, and a8 the second before."""
    tokens = Tokens(corpus, ENGLISH)
    forms = np.array([*corpus.decode(corpus.form), NOTHING], object)
    chunk, names = chunks(tokens)
    first, last = np.searchsorted(chunk, chunk), np.searchsorted(chunk, chunk, "right") - 1
    columns = [names[:-1], names[tokens.at(-1)[first]], names[tokens.at(1)[last]]]
    columns += [forms[tokens.at(offset)[:-1]] for offset in (2, 1, 0, -1, -2)]
    columns += [np.array(corpus.decode(corpus.xpos)), _categories(corpus, word_list)]
    return pd.DataFrame({f"a{number}": column for number, column in enumerate(columns, 1)}, dtype="category")


def chunks(tokens: Tokens) -> tuple[Ints, np.ndarray]:
    """Each token's chunk, by number and by CASS's name. A chunk is a head and the unbroken run that leads up to it."""
    s, corpus = tokens.syntax, tokens.corpus
    in_noun = s.has("det", "det:predet", "amod", "compound", "nummod")
    in_verb = s.has("aux", "aux:pass") | (s.has("mark") & s.having("PartType=Inf"))
    in_verb |= s.has("advmod") & np.roll(in_verb, 1)
    leads = in_noun | (in_verb & s.pos("VERB")[s.head]) | (s.has("advmod") & s.pos("ADJ", "ADV")[s.head])
    leads &= s.head > s.tokens
    stops = np.flatnonzero(~leads[:-1])
    leads[:-1] &= s.head[:-1] <= stops[np.searchsorted(stops, s.tokens[:-1])]
    heads = np.flatnonzero(~leads[:-1])
    chunk = np.searchsorted(heads, s.tokens[:-1])

    names = np.array([tag.lower() for tag in corpus.decode(corpus.xpos)] + [NOTHING], object)
    names[s.nominal], names[s.pos("ADJ")], names[s.pos("ADV")] = "nx", "ax", "rx"
    names[s.pos("VERB", "AUX")] = "vx"
    names[s.pos("VERB") & s.after_to] = "inf"
    return chunk, names[np.append(heads[chunk], -1)]


def _categories(corpus: Corpus, word_list: Sequence[Entry]) -> np.ndarray:
    """A word with several entries takes the last, which gives the proportions of the report's Figure 2."""
    matches = TermMatcher(word_list).find(corpus)
    entry = np.full(len(corpus), -1)
    np.maximum.at(entry, matches.first, matches.entry)
    return np.array([*(clue.category for clue in word_list), UNLISTED], object)[entry]
