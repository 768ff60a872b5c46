"""Runs of earlier formats. A record is upgraded as it is read, and stored so with the run's next change."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bootstrap.lexicon.entry import Key
from bootstrap.lexicon.seeds import read_bundled
from bootstrap.runs.journal import Line, edit
from patterns.languages import ENGLISH
from patterns.runtime.files import digest

if TYPE_CHECKING:
    from bootstrap.runs.sheet import Sheet

FORMAT_1_MODEL = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"


def from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """It mixed the bundled lists with the user's words, and the parser with the corpus's fingerprint."""
    parser = {"name": record["parser"]["name"], "model": record["parser"]["model"]}
    is_default = parser == {"name": "spacy", "model": None}
    salt = f"spacy-{digest('1', record['versions']['spacy'], FORMAT_1_MODEL)[:12]}" if is_default else None
    own = {seed["category"].lower() for seed in record["seeds"]}
    bundled = [seed for name in record["added_lists"] for seed in read_bundled(name, ENGLISH)]
    intruders = {(s.category, s.term) for s in bundled if s.category in own}
    intruders -= {(seed["category"].lower(), seed["word"]) for seed in record["seeds"]}
    seed_words = [s for s in record["learned"]["seed_words"] if (s["category"].lower(), s["word"]) not in intruders]
    return record | {
        "parser": parser,
        "corpus": record["corpus"] | {"salt": salt},
        "seed_files": [],
        "clue_categories": sorted({seed.category for seed in bundled} - own),
        "learned": record["learned"] | {"seed_words": seed_words},
    }


def format_1_decisions(folder: Path, csv: "Sheet") -> list[Line]:
    """Its CSV file was the record, and a hidden file told what each workbook had held when it was last merged."""
    lines = []
    with suppress(OSError, ValueError):
        for name, merged in json.loads((folder / ".candidates.csv.merged.json").read_bytes()).items():
            for key, cells in merged["rows"].items() if csv.by_key else ():
                named = dict(zip(("category", "word", "pos"), key.split("\t"), strict=True))
                row = csv.by_key.get(Key(*named.values()), named)
                lines += [
                    edit(row, column, row.get(column, ""), name, base="", saved=cells[column]) for column in cells
                ]
                lines += [edit(row, "suggested", row["suggested"], name)] if row.get("label") == "accept" else []
    return lines
