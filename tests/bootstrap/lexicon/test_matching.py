import pickle

from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrap.lexicon.entry import Entry, TermWord
from bootstrap.lexicon.matching import TermMatcher, distinct_spans
from patterns.corpus import Corpus, Token


def corpus_of(*sentences):
    """Each token is form/lemma/TAG."""
    return Corpus.from_tokens([[[Token(*t.split("/"), "_", "dep", 0, 0, 0) for t in s.split()] for s in sentences]])


def listed(matches):
    return list(zip(*(column.tolist() for column in matches), strict=True))


def test_tags_stems_case_and_phrases():
    clues = [
        Entry("fear", "c", "VERB"),
        Entry.of_words((TermWord("fear", None, "spelling"),), "c"),
        Entry("bad faith", "c", "NOUN"),
        Entry("anti-War", "c", "ADJ"),
    ]
    corpus = corpus_of(
        "Fears/fear/VERB FEAR/fear/NOUN bad/bad/ADJ",
        "faith/faith/NOUN Bad/bad/ADJ faiths/faith/NOUN",
        "anti/anti/X -/-/PUNCT war/war/NOUN anti-war/anti-war/ADJ",
    )
    matcher = pickle.loads(pickle.dumps(TermMatcher(clues)))
    assert listed(matcher.find(corpus)) == [(0, 1, 0), (1, 2, 1), (4, 6, 2), (6, 9, 3), (9, 10, 3)]


def test_a_span_counts_once_and_names_do_not():
    phrases = [("bad faith", "weak"), ("faith", "strong"), ("bad", "weak"), ("hope", "strong"), ("hope", "weak")]
    matcher = TermMatcher(Entry(text, "c", strength=strength) for text, strength in phrases)
    corpus = corpus_of("bad/bad/ADJ faith/faith/NOUN Hope/Hope/PROPN hope/hope/NOUN")
    assert listed(distinct_spans(matcher, corpus)) == [(0, 1, 2), (1, 2, 1), (3, 4, 3)]


LETTER, TAG = st.sampled_from("abC"), st.sampled_from(["NOUN", "PROPN", "ADJ"])
WORDS = st.lists(
    st.builds(TermWord, LETTER, st.none() | TAG, st.sampled_from(["spelling", "lemma"])), min_size=1, max_size=3
).map(tuple)
CLUES = st.lists(st.builds(Entry.of_words, WORDS, st.just("c"), st.sampled_from(["strong", "weak", None])), max_size=8)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(CLUES, st.lists(st.lists(st.tuples(LETTER, LETTER, TAG), min_size=1, max_size=8), max_size=3))
def test_against_a_naive_version(clues, sentences):
    def fits(word, form, lemma, tag):
        return (word.text == form or (word.match == "lemma" and word.text == lemma)) and (
            not word.pos or tag in word.tags
        )

    expected, tokens = [], []
    for sentence in sentences:
        for place in range(len(sentence)):
            for number, clue in enumerate(clues):
                window = sentence[place : place + len(clue.words)]
                if len(window) == len(clue.words) and all(fits(w, *t) for w, t in zip(clue.words, window, strict=True)):
                    expected.append((len(tokens) + place, len(tokens) + place + len(window), number))
        tokens += sentence
    chosen = []
    for first, stop, number in sorted(
        expected, key=lambda m: (["strong", "weak", None].index(clues[m[2]].strength), m[0] - m[1], m)
    ):
        if any(tag != "PROPN" for *_, tag in tokens[first:stop]) and all(b <= first or stop <= a for a, b, _ in chosen):
            chosen.append((first, stop, number))

    matcher, corpus = TermMatcher(clues), corpus_of(*(" ".join(map("/".join, s)) for s in sentences))
    assert listed(matcher.find(corpus)) == sorted(expected)
    assert listed(distinct_spans(matcher, corpus)) == sorted(chosen)
