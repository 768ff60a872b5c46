import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from patterns.languages import ENGLISH
from patterns.parsers import Parser
from patterns.parsers.blocks import LONGEST_BLOCK, LONGEST_SENTENCE, split_blocks
from patterns.parsers.spacy_columns import corpus_from_spacy
from patterns.parsers.spacy_parser import SpacyParser
from patterns.runtime.downloads import fetch
from patterns.runtime.errors import LexbootError
from tests.news import articles

PROSE = [
    "The council, which met on Friday, didn't approve the mayor's plan to raise fees. Residents were furious about it.",
    "Hi!",
    "Rebels who had been hiding in the hills blew up two bridges and a well-known hotel, according to the police. "
    * 30,
]


def converted(tree):
    """From `form/POS/tag/spaCy relation/head` to `form/UD relation/head form`."""
    words, pos, tags, deps, heads = zip(*(token.split("/") for token in tree.split()), strict=True)
    lemmas = ["be" if word == "is" else word for word in words]
    heads = [int(head) - 1 for head in heads]
    corpus = corpus_from_spacy([Doc(Vocab(), list(words), pos=pos, tags=tags, deps=deps, heads=heads, lemmas=lemmas)])
    columns = (corpus.decode(column) for column in (corpus.form, corpus.dep, corpus.form[corpus.head]))
    return " ".join("/".join(token) for token in zip(*columns, strict=True))


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("shot/VERB/VBN/ROOT/1 by/ADP/IN/agent/1 men/NOUN/NNS/pobj/2 of/ADP/IN/prep/3 war/NOUN/NN/pobj/4",
         "shot/root/shot by/case/men men/obl:agent/shot of/case/war war/nmod/men"),
        ("it/PRON/PRP/nsubj/2 is/AUX/VBZ/ROOT/2 sad/ADJ/JJ/acomp/2", "it/nsubj/sad is/cop/sad sad/root/sad"),
        ("it/PRON/PRP/nsubj/2 is/AUX/VBZ/ROOT/2 in/ADP/IN/prep/2 Rome/PROPN/NNP/pobj/3",
         "it/nsubj/Rome is/cop/Rome in/case/Rome Rome/root/Rome"),
        ("there/PRON/EX/expl/2 is/VERB/VBZ/ROOT/2 hope/NOUN/NN/attr/2", "there/expl/is is/root/is hope/nsubj/is"),
        ("a/NOUN/NN/ROOT/1 b/NOUN/NN/conj/1 and/CCONJ/CC/cc/2 c/NOUN/NN/conj/2", "a/root/a b/conj/a and/cc/c c/conj/a"),
        ("want/VERB/VB/ROOT/1 him/PRON/PRP/nsubj/4 to/PART/TO/aux/4 go/VERB/VB/ccomp/1",
         "want/root/want him/obj/want to/mark/go go/xcomp/want"),
        ("ran/VERB/VBD/ROOT/1 out/ADP/IN/prep/1 of/ADP/IN/prep/2 time/NOUN/NN/pobj/3",
         "ran/root/ran out/case/time of/case/time time/obl/ran"),
    ],
)  # fmt: skip
def test_trees_become_universal_dependencies(tree, expected):
    assert converted(tree) == expected


def test_the_fast_path_agrees_with_stock_spacy():
    model = fetch(ENGLISH.spacy_model)
    texts = [text.strip() for text in [*PROSE, *articles(20)]]
    stock = list(spacy.load(model, exclude=["ner"]).pipe(texts))
    columns, _ = SpacyParser(None, ENGLISH, Parser().fingerprint()).annotate(texts)
    for name in ("ORTH", "TAG", "HEAD", "DEP", "POS", "LEMMA"):
        assert (columns[name] == np.concatenate([doc.to_array(name) for doc in stock])).mean() >= 0.99, name


def test_a_model_of_another_design_names_its_tags(monkeypatch):
    """Polish has such a model. German stands in, since no rule of its model names the tags either."""
    monkeypatch.setattr("patterns.parsers.spacy_parser.has_usual_design", lambda *_: False)
    parser = Parser(language_code="de")
    corpus = SpacyParser(None, parser.language, parser.fingerprint())(["Der Hund schläft."])
    assert corpus.decode(corpus.xpos) == ["ART", "NN", "VVFIN", "$."]


def test_its_tokens_are_exactly_stock_spacys():
    text = "Dr. O'Neil cannot pay US$5bn (see www.example.org/a?b=1), gonna re-elect naïve 10km-runners:) etc. I'd've"
    ours = SpacyParser(None, ENGLISH, Parser().fingerprint()).nlp.tokenizer
    stock = spacy.load(fetch(ENGLISH.spacy_model), exclude=["ner"]).tokenizer
    assert [(token.text, token.norm_) for token in ours(text)] == [(token.text, token.norm_) for token in stock(text)]


def test_a_words_embedding_is_the_same_to_the_bit_in_any_batch():
    """The parser keeps each word's first embedding, so otherwise trees would depend on the number of workers."""
    parser, words = SpacyParser(None, ENGLISH, Parser().fingerprint()), " ".join(articles(5)).split()
    whole = parser._embedded(Doc(parser.nlp.vocab, words=words))
    for size in (1, 2, 7, 50):
        assert np.array_equal(parser._embedded(Doc(parser.nlp.vocab, words=words[5 : 5 + size])), whole[5 : 5 + size])


def test_a_parsed_doc_loses_only_its_white_space():
    doc = spacy.load(fetch(ENGLISH.spacy_model), exclude=["ner"])("  She  left.\n\nHe stayed.\n")
    corpus = corpus_from_spacy([doc])
    assert [doc.text[a:b] for a, b in zip(corpus.start, corpus.end, strict=True)] == [
        "She",
        "left",
        ".",
        "He",
        "stayed",
        ".",
    ]
    assert corpus.sentence_starts.tolist() == [0, 3, 6]


PIECES = [
    "She",
    "left",
    "CAFÉ NOIR",
    "İ",
    "🙂",
    " ",
    "  ",
    "\n",
    "\r\n",
    "\r\n\r\n",
    "\xa0",
    "\u200b",
    "\t",
    ".",
    "n't",
    "\0",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=15).map("".join), min_size=1, max_size=3))
def test_tokens_cover_the_original_text_exactly(texts):
    corpus = Parser().parse(texts)
    document = corpus.document_of_sentence[corpus.sentence_of_token]
    for number, text in enumerate(texts):
        own = np.flatnonzero(document == number)
        spans = [text[a:b].replace("\u200b", "") for a, b in zip(corpus.start[own], corpus.end[own], strict=True)]
        assert "".join(spans) == "".join(text.replace("\u200b", "").replace("\0", "").split())
        assert [len(span) for span in spans] == [len(form) for form in corpus.decode(corpus.form[own])]
    assert np.array_equal(corpus.sentence_of_token[corpus.head], corpus.sentence_of_token)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_blank_line_ends_a_block_and_a_line_break_within_a_sentence_does_not(line_end):
    assert split_blocks("One and\ntwo\n \nThree".replace("\n", line_end)) == ["One and two", "Three"]


@pytest.mark.parametrize("text", ["word " * 200_000, "x" * 100_000], ids=["no full stop", "no space"])
def test_endless_sentences_are_cut(text):
    blocks = split_blocks(text)
    assert max(map(len, blocks)) <= LONGEST_SENTENCE
    assert "".join(blocks).replace(" ", "") == text.replace(" ", "")


def test_a_long_paragraph_is_cut_between_sentences():
    blocks = split_blocks("It rained all day. " * 3000)
    assert len(blocks) > 1 and " ".join(blocks).count("It rained all day.") == 3000
    assert all(len(block) <= LONGEST_BLOCK and block.endswith("day.") for block in blocks)


def test_upper_case_text_gets_sentence_case_and_other_text_is_left_alone():
    assert split_blocks("THE BOMB EXPLODED.  I RAN.\n\nNASA and the FBI met.") == [
        "The bomb exploded. I ran.",
        "NASA and the FBI met.",
    ]


def test_plural_lemmas_take_the_common_reading():
    corpus = Parser().parse(["The taxes caused two crises."])
    assert corpus.decode(corpus.lemma)[1::3] == ["tax", "crisis"]


def test_a_missing_model_is_named():
    with pytest.raises(LexbootError, match="no_such_model"):
        Parser(model="no_such_model").parse(["Hello."])
