import csv

import pytest

from patterns.autoslog.ranking import RankedPattern
from patterns.autoslog.role_table import Role, earlier_table, read_roles, write_patterns
from patterns.autoslog.roles import NounPhrases, extract_roles
from patterns.autoslog.typed_patterns import PatternMatcher
from patterns.corpus import Corpus, Document, Token
from patterns.parsers import Parser
from patterns.pipeline import Pipeline
from patterns.runtime.errors import LexbootError

FOUND = {
    "subject-passive:killed": "<subj> was killed",
    "subject-active:kill": "<subj> kills",
    "active-object:kill": "killing <dobj>",
    "infinitive-object:kill": "to kill <dobj>",
    "active-object:blow up": "blows up <dobj>",
    "noun-prep:attack on": "attacks on <np>",
    "active-prep:attack on": "attacked on <np>",
    "subject-auxiliary-object:be murder": "<subj> is murder",
    "subject-auxiliary-object:have position": "<subj> has position",
    "subject-passive:found": "<subj> was found",
    "possessive:death": "<np>'s death",
    "idiom-object-prep:drive up wall": "drives <np> up the wall",
}


@pytest.mark.parametrize(
    ("pattern", "template", "keys"),
    [
        ("<SUBJ>  were Killed", "", ["subject-passive:killed"]),
        ("<x> killed", "", ["subject-active:kill"]),
        ("killed <dobj>", "", ["active-object:kill"]),
        ("killed <dobj>", "noun-prep", ["active-object:kill"]),
        ("to kill <np>", "", ["infinitive-object:kill"]),
        ("blew up <dobj>", "", ["active-object:blow up"]),
        ("attack on <np>", "", ["noun-prep:attack on", "active-prep:attack on"]),
        ("attack on <np>", "noun-prep", ["noun-prep:attack on"]),
        ("attacked on <np>", "", ["active-prep:attack on"]),
        ("<subj> had a position", "", ["subject-auxiliary-object:have position"]),
        ("<subj> was murdered", "", []),
        ("<subj> was founded", "", []),
        ("<np>’s deaths", "", ["possessive:death"]),
        ("drove <np> up a wall", "", ["idiom-object-prep:drive up wall"]),
    ],
)
def test_a_written_pattern_matches_any_inflection_but_keeps_its_voice(pattern, template, keys):
    matches = PatternMatcher.of([(pattern, template)], Parser()).match(FOUND, FOUND.values())
    assert [list(FOUND)[place] for place in matches] == keys


def phrase_at(head, text, tree):
    tokens, place = [], 0
    for form, relation, governor in (item.split("/") for item in tree.split()):
        start = text.index(form, place)
        place = start + len(form)
        tokens.append(Token(form, form, "X", "X", relation, int(governor), start, place))
    corpus = Corpus.from_tokens([[tokens]])
    corpus.documents = [Document("", text)]
    return text[slice(*NounPhrases(corpus).span(head - 1))]


def test_a_phrase_has_its_modifiers_but_no_preposition_conjunct_or_clause():
    text = "by the very old mayor of Lima and guards who slept"
    tree = "by/case/5 the/det/5 very/advmod/4 old/amod/5 mayor/root/0 of/case/7 Lima/nmod/5 and/cc/9 guards/conj/5 "
    tree += "who/nsubj/11 slept/acl:relcl/9"
    assert phrase_at(5, text, tree) == "the very old mayor of Lima"
    assert phrase_at(9, text, tree) == "guards"


def test_a_phrase_closes_its_quotes_and_leaves_the_possessive_ending():
    assert phrase_at(3, 'the "Star"', 'the/det/3 "/punct/3 Star/root/0 "/punct/3') == 'the "Star"'
    assert phrase_at(2, "the cook's death", "the/det/2 cook/nmod:poss/4 's/case/2 death/root/0") == "the cook"


def test_fillers_have_exact_offsets_and_come_once_for_each_role():
    text = "Café 🙂 news.\n\nThe mayor of\r\nLima was killed. Rebels blew up two old bridges and a pylon."
    roles = [Role("<subj> was killed", "victim"), Role("blow up <dobj>", "target"), Role("blew up <dobj>", "target")]
    [(_, fillers)] = extract_roles(roles, [Document("a", text)], Pipeline(cached=False))
    assert [(f.doc, text[f.start : f.end], f.role) for f in fillers] == [
        ("a", "The mayor of\r\nLima", "victim"),
        ("a", "two old bridges", "target"),
        ("a", "a pylon", "target"),
    ]
    assert all(f.text == text[f.start : f.end] for f in fillers)


def test_a_table_needs_only_pattern_and_role(tmp_path):
    path = tmp_path / "roles.csv"
    path.write_text("My roles\n\nRole;Pattern\nVictim, target;hit <dobj>\n;ate <dobj>\n", "utf-16")
    assert read_roles(path) == [Role("hit <dobj>", "victim"), Role("hit <dobj>", "target")]


@pytest.mark.parametrize(("row", "message"), [("was killed,victim", "row 2.*one slot"), ("ate <dobj>,", "no pattern")])
def test_a_useless_table_is_explained(tmp_path, row, message):
    (tmp_path / "roles.csv").write_text(f"pattern,role\n{row}\n")
    with pytest.raises(LexbootError, match=message):
        read_roles(tmp_path / "roles.csv")


def test_a_rerun_keeps_every_role_and_note(tmp_path):
    path = tmp_path / "patterns.csv"
    path.write_text(
        "pattern;role;my note\nkills <dobj>;Victim;sure\nkill <dobj>;prey;\nate <dobj>;;odd\nsaw <dobj>;;\n"
    )
    ranked = [
        RankedPattern("hit <dobj>", "active-object:hit", 5, 4, 0.8, 1.6, ["=1+1"], "A hit."),
        RankedPattern("killed <dobj>", "active-object:kill", 2, 2, 1, 1, ["cook"], "A kill."),
    ]
    for _ in range(2):
        earlier = earlier_table(path)
        with path.open("w", encoding="utf-8", newline="") as file:
            write_patterns(file, ranked, earlier)
        rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        assert [(row["pattern"], row["role"], row["my note"], row["examples"]) for row in rows] == [
            ("hit <dobj>", "", "", "'=1+1"),
            ("killed <dobj>", "Victim", "sure", "cook"),
            ("kill <dobj>", "prey", "", ""),
            ("ate <dobj>", "", "odd", ""),
        ]
