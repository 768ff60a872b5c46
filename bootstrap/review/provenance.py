"""Where each word came from, as a graph with an edge from each parent to the word that it brought in."""

import networkx as nx

from bootstrap.learning.categories import family_of
from bootstrap.lexicon.entry import Key, key_of
from bootstrap.runs.run import Run


def node_name(key: Key) -> str:
    return "/".join(key)


def word_graph(run: Run) -> nx.DiGraph:
    """An edge's `rank` is 1 for the strongest parent."""
    graph = nx.DiGraph()
    by_word: dict[tuple[str, str], list[str]] = {}
    for entry in run.entries():
        node = node_name(entry.key)
        graph.add_node(node, word=entry.term, category=entry.category, pos=entry.pos or "", status=entry.status)
        graph.nodes[node].update(strength=entry.strength or "", score=entry.weight, cycle=0)
        by_word.setdefault((entry.category.lower(), entry.term.lower()), []).append(node)
    for candidate in run.learned.candidates:
        if (node := node_name(candidate.key)) not in graph:
            continue  # The reviewer deleted its row.
        graph.nodes[node]["cycle"] = candidate.cycle
        for rank, parent in enumerate(candidate.parents, 1):
            readings = [n for n in by_word.get((candidate.category.lower(), parent.lower()), ()) if n != node]
            alike = [
                n for n in readings if node_name(key_of(candidate.category, parent, family_of(candidate.pos))) == n
            ]
            if readings:
                graph.add_edge((alike or readings)[0], node, rank=rank)
    return graph


def chain_to(graph: nx.DiGraph, node: str) -> list[str]:
    """The words from a seed down to this one, by the fewest and strongest links. Empty if none leads to it.

    Failing a seed, it starts from an accepted word.
    """
    lengths, paths = nx.single_source_dijkstra(graph.reverse(copy=False), node, weight="rank")
    for status in ("seed", "accepted"):
        if origins := [n for n in paths if graph.nodes[n]["status"] == status and n != node]:
            return [graph.nodes[n]["word"] for n in reversed(paths[min(origins, key=lengths.__getitem__)])]
    return []


def format_graphml(graph: nx.DiGraph) -> str:
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph, named_key_ids=True), ""])
