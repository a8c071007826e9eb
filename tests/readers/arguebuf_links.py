"""Prints the links that arguebuf finds in a brat or xAIF file.

It runs in an environment of its own, since arguebuf and onnx need different versions of protobuf.
"""

import json
import sys

import arguebuf


def words(nodes):
    return " ".join(next(iter(nodes)).plain_text.split())


with open(sys.argv[1], encoding="utf-8") as file:
    is_brat = sys.argv[1].endswith(".ann")
    graph = arguebuf.load.brat(file) if is_brat else arguebuf.load.xaif(json.load(file))
links = [
    (
        words(graph.incoming_nodes(node)),
        words(graph.outgoing_nodes(node)),
        type(node.scheme).__name__.lower(),
    )
    for node in graph.scheme_nodes.values()
]
print(json.dumps(links))
