import io

import pytest

from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.languages.universal import completed
from patterns.reading.conllu import format_conllu, read_conllu
from patterns.runtime.errors import LexbootError
from tests.cases import CASES
from tests.trees import corpus_of


def read(text):
    return list(read_conllu(io.StringIO(text.replace(" | ", "\t")), "trees.conllu"))


def test_round_trip():
    corpus = corpus_of("Ann/NNP/nsubj/2 left=leave/VBD/root/0 +././punct/2", "Go/VB/root/0")
    [document] = read(format_conllu(corpus))
    assert (document.id, document.text) == ("doc", "Ann left.\n\nGo\n\n")
    assert document.parse.decode(document.parse.lemma) == ["ann", "leave", ".", "go"]
    assert document.parse.head.tolist() == [1, 1, 1, 3]
    assert document.parse.start.tolist() == [0, 4, 8, 11]


def test_contractions_and_empty_nodes_are_no_words_and_features_stand_in_for_tags():
    [document] = read(
        "# text = It's gone\n1-2 | It's | _ | _ | _ | _ | _ | _ | _ | _\n"
        "1 | It | it | PRON | _ | _ | 3 | nsubj | _ | _\n"
        "2 | 's | be | AUX | _ | _ | 3 | aux | _ | _\n2.1 | x | _ | _ | _ | _ | _ | _ | _ | _\n"
        "3 | gone | go | VERB | _ | Tense=Past|VerbForm=Part | 0 | root | _ | _\n\n"
    )
    parse = completed(document.parse, ENGLISH)
    assert [document.text[a:b] for a, b in zip(parse.start, parse.end, strict=True)] == ["It", "'s", "gone"]
    assert parse.decode(parse.xpos)[2] == "VBN"


@pytest.mark.parametrize("text", ["Just some prose.\n", "1 | It | it | PRON | _ | _ | 7 | nsubj | _ | _\n\n"])
def test_faulty_trees_name_the_file(text):
    with pytest.raises(LexbootError, match=r"trees\.conllu"):
        read(text)


def test_a_contraction_spelled_otherwise_keeps_its_span_and_is_written_back():
    [document] = read((CASES / "contractions.conllu").read_text(encoding="utf-8"))
    parse = document.parse
    spans = [document.text[a:b] for a, b in zip(parse.start, parse.end, strict=True)]
    assert spans == ["I", "won't", "won't", "trust", "a", "plan", "that", "will", "not", "work", "."]
    parse.documents = [document]
    [again] = read(format_conllu(parse))
    assert (again.text, again.parse.start.tolist()) == (document.text, parse.start.tolist())


@pytest.mark.parametrize(
    ("name", "repeat", "expected"), [("my news/a.txt", 0, "my%20news%2Fa.txt-1"), ("a.csv:2", 1, "a.csv:2#2-1")]
)
def test_sentence_ids_are_valid(name, repeat, expected):
    corpus = corpus_of("Go/VB/root/0")
    corpus.documents = [Document(name, "Go", repeat=repeat)]
    assert format_conllu(corpus).splitlines()[1] == f"# sent_id = {expected}"
