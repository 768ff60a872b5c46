import io

import pytest

from patterns.languages import ENGLISH
from patterns.reading.conllu import format_conllu, read_conllu
from patterns.runtime.errors import LexbootError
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
    parse = ENGLISH.complete(document.parse)
    assert [document.text[a:b] for a, b in zip(parse.start, parse.end, strict=True)] == ["It", "'s", "gone"]
    assert parse.decode(parse.xpos)[2] == "VBN"


@pytest.mark.parametrize("text", ["Just some prose.\n", "1 | It | it | PRON | _ | _ | 7 | nsubj | _ | _\n\n"])
def test_faulty_trees_name_the_file(text):
    with pytest.raises(LexbootError, match=r"trees\.conllu"):
        read(text)
