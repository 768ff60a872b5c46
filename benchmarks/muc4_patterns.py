"""The table in docs/patterns.md: the top patterns of MUC-4, and the fillers that their roles find.

Usage: python benchmarks/muc4_patterns.py DATA    (DATA/muc4 holds relevant.jsonl and irrelevant.jsonl)
"""

import sys
from collections import Counter
from pathlib import Path

from patterns.autoslog.ranking import rank_patterns
from patterns.autoslog.role_table import Role
from patterns.autoslog.roles import extract_roles
from patterns.reading.documents import read_documents
from patterns.templates import template_of

TOP = 25
# Model-labelled.
PATTERNS_OF = {
    "victim": "murder of <np>, assassination of <np>, death of <np>, killed <dobj>, <subj> was killed, "
    "<subj> was injured, <subj> was kidnapped, <subj> was shot, <subj> was murdered, <subj> was wounded",
    "target": "attack on <np>, destroyed <dobj>",
    "weapon": "<subj> exploded, <subj> caused damage",
    "perpetrator": "<subj> claimed responsibility",
    "location": "exploded in <np>",
}


def main(data: Path) -> None:
    relevant, irrelevant = (list(read_documents([data / "muc4" / f"{n}.jsonl"])) for n in ("relevant", "irrelevant"))
    ranked = rank_patterns(relevant, irrelevant)
    role_of = {pattern: role for role, patterns in PATTERNS_OF.items() for pattern in patterns.split(", ")}
    print(f"{len(ranked):,} patterns\n\n| # | Pattern | F | P | Score | Role |\n|--:|---|--:|--:|--:|---|")
    for n, p in enumerate(ranked[:TOP], 1):
        print(f"| {n} | `{p.pattern}` | {p.frequency:,} | {p.p:.2f} | {p.score:.2f} | {role_of.get(p.pattern, '')} |")

    roles = [Role(p.pattern, role_of[p.pattern], template_of(p.key)) for p in ranked[:TOP] if p.pattern in role_of]
    found = [fillers for _, fillers in extract_roles(roles, relevant)]
    documents = Counter(role for fillers in found for role in {filler.role for filler in fillers})
    print("\n| Role | Fillers | Documents |\n|---|--:|--:|")
    for role, count in Counter(filler.role for fillers in found for filler in fillers).most_common():
        print(f"| {role} | {count:,} | {documents[role]:,} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
