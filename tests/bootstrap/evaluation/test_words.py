from bootstrap.evaluation.words import precision_by_rank


def test_precision_by_rank_passes_over_seeds_and_plurals_and_counts_gaps():
    scores = precision_by_rank(["gun", "bomb", "guns", "car", "air rifle"], {"gun", "bomb", "rifle"}, ["bomb"], [2, 4])
    assert scores == {"words": 3, "all": 0.6667, "at_2": 1 / 2, "at_4": 2 / 4}
