from patterns.autoslog.index import Index
from patterns.autoslog.indexing import build_index, index_batch
from patterns.languages import ENGLISH
from patterns.runtime.files import load_arrays, save_arrays
from tests.trees import corpus_of

MET = "Prime/JJ/amod/2 ministers=minister/NNS/nsubj/3 met=meet/VBD/root/0 San/NNP/compound/5 Jose/NNP/obj/3"
HID = "Ministers=minister/NNS/nsubj/2 hid=hide/VBD/root/0 cover/NN/compound/5 +-/HYPH/punct/5 +ups=up/NNS/obj/2"


def extracted(index, pattern):
    row = index.extractions[[index.patterns.index(pattern)]].toarray()[0]
    return {index.words[word]: count for word, count in enumerate(row) if count}


def test_words_are_lemmas_with_names_and_hyphens_whole():
    index = build_index([index_batch(corpus_of(MET, HID), ENGLISH)], ENGLISH)
    assert dict(zip(index.words, index.pos, strict=True)) == {
        "prime": "ADJ", "minister": "NOUN", "meet": "VERB", "San Jose": "PROPN", "hide": "VERB", "cover-up": "NOUN",
    }  # fmt: skip
    assert extracted(index, "met <dobj>") == {"San Jose": 1}
    assert extracted(index, "<adj> ministers") == {"prime": 1}
    assert index.words[index.look_up("COVER-UPS", "NOUN")] == "cover-up"
    sentence, start, end = index.examples(index.number("cover-up", "NOUN"))[0]
    assert sentence[start:end] == "cover-ups"


def test_phrases_share_the_patterns_of_their_head():
    index = build_index([index_batch(corpus_of(MET), ENGLISH)], ENGLISH, rare_terms=True)
    assert extracted(index, "<subj> met") == {"minister": 1, "prime minister": 1}


def test_a_repeated_sentence_counts_once_even_across_batches():
    index = build_index([index_batch(corpus_of(MET, MET), ENGLISH), index_batch(corpus_of(HID, MET), ENGLISH)], ENGLISH)
    assert extracted(index, "<subj> met") == {"minister": 1}
    assert index.counts[index.number("minister", "NOUN")] == 2


def test_a_stored_index_comes_back_whole(tmp_path):
    index = build_index([index_batch(corpus_of(MET, HID), ENGLISH)], ENGLISH)
    save_arrays(tmp_path / "index.npz", index.to_arrays())
    loaded = Index.from_arrays(load_arrays(tmp_path / "index.npz"), ENGLISH)
    assert extracted(loaded, "met <dobj>") == {"San Jose": 1} and loaded.examples(1)
    assert (loaded.words, loaded.patterns, loaded.examples(1)) == (index.words, index.patterns, index.examples(1))
    assert (loaded.extractions != index.extractions).nnz == 0
