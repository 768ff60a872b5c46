"""How well the templates agree on gold trees and on spaCy's parse of the same sentences.

Usage: python benchmarks/templates.py DATA
"""

import sys
from pathlib import Path

from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.pipeline import Pipeline
from patterns.reading.documents import read_documents
from patterns.templates import TEMPLATES, extract, template_of
from patterns.templates.syntax import Syntax


def extractions(documents):
    """As (pattern, document, where the filler ends). UD heads a name by its first word, and spaCy by its last."""
    found = set()
    for corpus in Pipeline(cached=False).parse(documents):
        in_name = corpus.among(corpus.dep, "flat")
        ends = corpus.end.copy()
        ends[corpus.head[in_name]] = corpus.end[in_name]
        matches = extract(Syntax(corpus, ENGLISH))
        for pattern, filler in zip(matches.pattern, matches.filler, strict=True):
            found.add(
                (matches.keys[pattern], corpus.document_of(corpus.sentence_of_token[filler]).id, int(ends[filler]))
            )
    return found


def main():
    documents = list(read_documents([Path(sys.argv[1]) / "ud"]))
    gold, ours = extractions(documents), extractions(Document(d.id, d.text) for d in documents)
    print("| Template | Example | On gold trees | On spaCy's | Agreement (F) |\n|---|---|--:|--:|--:|")
    for name, example in [*TEMPLATES.items(), ("all", "")]:
        left, right = ({e for e in side if name in ("all", template_of(e[0]))} for side in (gold, ours))
        agreement = 2 * len(left & right) / (len(left) + len(right))
        print(f"| {name} | {example and f'`{example}`'} | {len(left)} | {len(right)} | {agreement:.2f} |")


if __name__ == "__main__":
    main()
