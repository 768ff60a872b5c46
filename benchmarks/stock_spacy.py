"""The peer: stock spaCy parsing alone, with the same model, NER off and a process for each core.

Usage: python benchmarks/stock_spacy.py FILE.jsonl LANGUAGE [--compare]
With --compare, it also reports how many tags and heads our parser has the same.
"""

import json
import os
import sys
from pathlib import Path

import numpy as np
import spacy

from patterns.languages import find_language
from patterns.runtime.downloads import fetch


def main():
    texts = [json.loads(line)["text"] for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    language = find_language(sys.argv[2])
    nlp = spacy.load(fetch(language.spacy_model), exclude=["ner"])
    if "--compare" in sys.argv:
        compare(nlp, texts, language)
    else:
        # Processes only slow a single text, and 32 texts a batch is quicker than the default 256.
        docs = nlp.pipe(texts, n_process=os.cpu_count() if len(texts) > 1 else 1, batch_size=32)
        print(sum(len(doc) for doc in docs))


def compare(nlp, texts, language):
    from patterns.parsers import Parser
    from patterns.parsers.blocks import split_blocks
    from patterns.parsers.spacy_parser import SpacyParser

    blocks = [block for text in texts for block in split_blocks(text, language=language)]
    ours, stock = (
        SpacyParser(None, language, Parser(language_code=language.code).fingerprint()).annotate(blocks)[0],
        list(nlp.pipe(blocks, batch_size=32)),
    )
    for name in ("TAG", "HEAD", "DEP", "POS", "LEMMA")["tagger" not in nlp.pipe_names :]:
        same = ours[name] == np.concatenate([doc.to_array(name) for doc in stock])
        print(f"{name} {same.mean():.3%}", end=", ")
    print(f"of {len(same):,} tokens")


if __name__ == "__main__":
    main()
