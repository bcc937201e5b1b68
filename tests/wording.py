"""Knowing a notice on the forum by its block's name, so that a test outlives its French."""

import re
from functools import cache

from jinja2 import Environment, nodes

from service.writing.environment import BUILT_IN


@cache
def words_of(block):
    """The longest run of words that a block such as `joute/topic#closing` always writes."""
    return max(runs_of(block), key=len)


def runs_of(block):
    file, name = block.split("#")
    tree = Environment().parse((BUILT_IN / f"{file}.j2").read_text("utf-8"))
    (found,) = (one for one in tree.find_all(nodes.Block) if one.name == name)
    outputs = (node for node in found.body if isinstance(node, nodes.Output))
    texts = (n.data for output in outputs for n in output.nodes if type(n) is nodes.TemplateData)
    return [
        run for text in texts for run in re.findall(r"\w[\w’, -]*\w", re.sub(r"\[.*?]", "|", text))
    ]
