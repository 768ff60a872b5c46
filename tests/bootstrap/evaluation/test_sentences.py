from bootstrap.annotation.mpqa import AnnotatedDocument, GoldSentence
from bootstrap.evaluation.sentences import score_sentences
from patterns.corpus import Document


def test_scores_by_hand():
    labels = ["subjective", "subjective", "subjective", "objective", "objective"]
    gold = AnnotatedDocument(Document("d", ""), [GoldSentence(10 * n, 10 * n + 9, x) for n, x in enumerate(labels)], [])
    given = [(0, 3, "objective", 0), (3, 19, "subjective", 1), (20, 39, "objective", 0)]
    rows = [dict(zip(("start", "end", "label", "p_subjective"), row, strict=True)) for row in given]
    assert score_sentences([gold], [rows]) == {
        "sentences": 5,
        "accuracy": 3 / 5,
        "subjective": {"precision": 1, "recall": 0.6667, "f": 0.8},
        "objective": {"precision": 1 / 2, "recall": 1 / 2, "f": 1 / 2},
        "macro_f": 0.65,
        "calibration_error": (1 + 1 / 2) / 5,
    }
