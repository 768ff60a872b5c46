import numpy as np
import pandas
import pytest

import bootstrap
from bootstrap.measuring import groups
from bootstrap.measuring.intervals import ratio_intervals

LEXICON = {"fear": ["fear", "panic"]}


def by_date(dates, period="month"):
    table = pandas.DataFrame({"text": "fear", "Date": dates})
    return bootstrap.measure(LEXICON, table, by=f"date:{period}")[f"date_{period}"].tolist()


def test_a_groups_rate_is_its_matches_over_its_words_and_its_drivers_are_named():
    table = pandas.DataFrame({"text": ["fear a b c", "panic panic panic a", "a b c d"], "party": ["B", "B", "A"]})
    found = bootstrap.measure(LEXICON, table, by="party")
    assert found[["party", "documents", "words", "count", "rate"]].to_numpy().tolist() == [
        ["A", 1, 4, 0, 0],
        ["B", 2, 8, 4, 500],
    ]
    assert found.low.isna().tolist() == [True, False]
    assert found.attrs["drivers"] == [
        "fear: 4 matches, 333.33 in 1,000 words. panic 75%, fear 25%",
        "  500.00 more in B than in A, through panic 75%, fear 25%",
    ]


@pytest.mark.parametrize(
    "dates",
    [
        ["2024-03-05", "2024-04-13T10:00:00Z"],
        ["5/3/2024", "13/4/2024"],
        ["3/5/24", "4/13/24 9:00"],
        ["5.3.2024", "1.4.2024"],
        ["March 5, 2024", "Sat, 13 Apr 2024 10:00:00 GMT"],
        ["2024-03", 20240413],
        [1709640000, pandas.Timestamp("2024-04-13")],
    ],
)
def test_dates_as_people_write_them(dates):
    assert by_date(dates) == ["2024-03", "2024-04"]


def test_weeks_are_those_of_iso():
    assert by_date(["2021-01-03", "2021-01-04"], "week") == ["2020-W53", "2021-W01"]


@pytest.mark.parametrize(
    ("dates", "message"),
    [(["5/3/2024"], "whether the day or the month"), (["2024"], "names no month"), (["soon"], "'soon'")],
)
def test_an_unclear_date_is_refused(dates, message):
    with pytest.raises(bootstrap.LexbootError, match=message):
        by_date(dates)


def test_a_large_group_is_held_in_a_fixed_number_of_rows():
    group = groups.Group(np.empty((0, 1)))
    for _ in range(5):
        group.add(np.ones((groups.MOST_ROWS - 1, 1)))
    assert (len(group.rows), group.totals[0], group.rows.max()) == (groups.MOST_ROWS, 5 * (groups.MOST_ROWS - 1), 5)


@pytest.mark.parametrize("rate", [0.5, 10])
def test_intervals_cover_the_true_rate(rate):
    random, covered = np.random.default_rng(0), []
    for _ in range(100):
        words = random.lognormal(6, 0.8, 80) / 1000
        low, high = ratio_intervals(
            random.poisson(words[:, None] * random.gamma(1, rate, (80, 20))).astype(float), words
        )
        covered += ((low <= rate) & (rate <= high)).tolist()
    assert 0.93 <= np.mean(covered) <= 0.97
