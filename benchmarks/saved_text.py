"""How many sentences keep their bounds and label when the same articles are saved in other ways.

Usage: python benchmarks/saved_text.py RUN CORPUS [--misses]

RUN is trained. CORPUS holds clean articles with a blank line between paragraphs; its first 200 are used.
"""

import html
import random
import re
import sys
import textwrap
from collections import Counter
from itertools import islice
from pathlib import Path

from bootstrap.models.sentences.classifier import Classifier
from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.languages.plain import readable
from patterns.reading.documents import read_documents

ARTICLES = 200
WIDTH = 72
SYLLABLE = re.compile(r"(?<=[a-z][aeiou])(?=[b-df-hj-np-tv-z][aeiou][a-z]{2})")
LIGATURES = {"ffi": "ﬃ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}
NEXIS = ["The Daily Courier", "March 3, 2019 Sunday", "BYLINE: Ann Lee", "SECTION: NEWS; Pg. 4", "LENGTH: 812 words"]


def tagged(paragraph):
    chance = random.Random(paragraph)
    tags = ("<b>{}</b>", "<em>{}</em>", '<a href="https://example.org/?a=1&amp;b=2">{}</a>', *["{}"] * 20)
    pieces = re.split(r"(\w+)", paragraph)
    return f"<p>{''.join(chance.choice(tags).format(p) if p.isalpha() else html.escape(p) for p in pieces)}</p>"


def wrapped(paragraph):
    return textwrap.fill(paragraph, WIDTH, break_long_words=False)


def hyphenated(paragraph):
    lines = [""]
    for word in paragraph.split():
        room = WIDTH - len(lines[-1])
        if len(word) > room and lines[-1]:
            cut = max((m.end() for m in SYLLABLE.finditer(word) if m.end() < room), default=0)
            lines[-1] += word[:cut] + "-" * bool(cut)
            lines.append("")
            word = word[cut:]
        lines[-1] += word + " "
    return "\n".join(map(str.rstrip, lines))


def each(change, between="\n\n"):
    return lambda paragraphs: between.join(map(change, paragraphs))


WAYS = {
    "HTML tags": each(tagged, "\n"),
    "Entities": each(lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode()),
    "<br>": each(str, "<br /><br />"),
    "Soft hyphens": each(lambda text: SYLLABLE.sub("\xad", text)),
    "Zero-width spaces": each(lambda text: SYLLABLE.sub("\u200b", text)),
    "Ligatures": each(lambda text: re.sub("|".join(LIGATURES), lambda match: LIGATURES[match[0]], text)),
    "Hard-wrapped": each(wrapped),
    "Line-end hyphens": each(hyphenated),
    "A paragraph a line": each(str, "\n"),
    "Hard-wrapped, no blank lines": each(wrapped, "\n"),
}


def main(run, corpus, *options):
    classifier = Classifier.open(Path(run))
    texts = [document.text for document in islice(read_documents([Path(corpus)]), ARTICLES)]
    articles = [[" ".join(part.split()) for part in text.split("\n\n") if part.strip()] for text in texts]

    def sentences(save, headers=()):
        """By their letters, so that a sentence is known however it was spaced or hyphenated."""
        results = classifier.apply(Document(str(n), save([*headers, *article])) for n, article in enumerate(articles))
        rows = (row for result in results for row in result.rows)
        return Counter((r["doc"], re.sub(r"\W", "", readable(r["text"], ENGLISH)), r["label"]) for r in rows)

    def comparisons():
        yield from ((name, (as_given, sentences(save))) for name, save in WAYS.items())
        # Headers are context for the sentences around them, so the clean text has them too, as paragraphs.
        yield "Nexis headers, a line each", (sentences(each(str), NEXIS), sentences(each(str, "\n"), NEXIS))

    as_given = sentences(each(str))
    print(f"| Saved with | Of {as_given.total():,} sentences, kept |\n|---|---|")
    for name, (clean, saved) in comparisons():
        print(f"| {name} | {(clean & saved).total() / clean.total():.2%} |", flush=True)
        if "--misses" in options:
            for sign, rows in (("-", clean - saved), ("+", saved - clean)):
                print(*(f"{sign} {row}" for row in rows), sep="\n", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
