from patterns.autoslog.index import Index
from patterns.autoslog.indexing import index_batch
from patterns.autoslog.merging import build_index
from patterns.autoslog.ranking import rank_patterns
from patterns.languages import ENGLISH
from patterns.runtime.files import load_arrays, save_arrays
from tests.trees import corpus_of, parsed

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


def test_past_its_limits_the_index_keeps_what_is_common_with_its_counts_and_examples(monkeypatch):
    def batches():
        for number in range(60):
            common = f"Ministers=minister/NNS/nsubj/2 met=meet/VBD/root/0 guest{number}/NN/obj/2"
            yield index_batch(corpus_of(common, f"host{number}/NN/nsubj/2 did{number}/VBD/root/0"), ENGLISH)

    whole = build_index(batches(), ENGLISH)
    for name, limit in {"MOST_WORDS": 30, "MOST_PATTERNS": 40, "MOST_PAIRS": 50, "MERGE_AFTER": 20}.items():
        monkeypatch.setattr(f"patterns.autoslog.merging.{name}", limit)
    pruned = build_index(batches(), ENGLISH)
    assert len(pruned.words) < 50 < len(whole.words) and pruned.extractions.nnz < 80 < whole.extractions.nnz
    assert extracted(pruned, "<subj> met") == {"minister": 60}
    for number, word in enumerate(pruned.words):
        old = whole.number(word, pruned.pos[number])
        assert (pruned.counts[number], pruned.examples(number)) == (whole.counts[old], whole.examples(old))
        assert pruned.documents[[number]].indices.tolist() == whole.documents[[old]].indices.tolist()


def test_two_patterns_of_the_same_words_do_not_shift_the_names_of_later_ones():
    with_particle = "Ann/NNP/nsubj/2 went=go/VBD/root/0 up/RP/compound:prt/2 to/IN/case/5 Rome/NNP/obl/2"
    without = "Bob/NNP/nsubj/2 went=go/VBD/root/0 up/IN/case/5 to/IN/case/5 Oslo/NNP/obl/2"
    batches = [index_batch(corpus_of(with_particle, without), ENGLISH), index_batch(corpus_of(MET), ENGLISH)]
    assert extracted(build_index(batches, ENGLISH), "met <dobj>") == {"San Jose": 1}
    ranked = rank_patterns([parsed(with_particle, without, MET)], [parsed(HID)], min_count=1)
    assert all(row.pattern.count("met") == row.key.count("meet") for row in ranked)
