"""A dialogue for a page with nothing behind it. It is a tree of answers, so all of it can be computed ahead."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from recourse_lib.show.cards import STYLE, described, transcript
from recourse_lib.toolkit.dialogue.dialogue import Dialogue

PEOPLE, QUESTIONS = 3, 5  # each further question doubles the page


def answer_tree(talk: Dialogue, path: str = "") -> dict[str, dict[str, Any]]:
    """What is shown after each string of answers, such as "aba"."""
    nodes = {path: {"html": transcript(talk).removeprefix(STYLE), "done": talk.done}}
    for answer in "" if talk.done else "ab":
        branch = deepcopy(talk, {id(talk.model): talk.model}) if answer == "a" else talk
        branch.tell(branch.ask(), answer)
        nodes |= answer_tree(branch, path + answer)
    return nodes


def answer_trees(talks: Mapping[str, Dialogue]) -> dict[str, Any]:
    people = [
        {"name": name, "who": "; ".join(map(" ".join, described(talk))), "nodes": answer_tree(talk)}
        for name, talk in talks.items()
    ]
    return {"kind": "answers", "style": STYLE, "people": people}
