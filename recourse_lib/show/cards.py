"""A dialogue in plain words and bars, as HTML. Colours are JupyterLab's, so both of its themes work."""

from collections.abc import Sequence
from html import escape
from math import floor
from typing import Any

import pandas as pd

from recourse_lib.advice.dialogue import Dialogue
from recourse_lib.advice.words import PLAIN_MARKUP, changed, shown
from recourse_lib.constraints import Column

STYLE = """<style>
.recourse { color: var(--jp-content-font-color1, #1f2933); line-height: 1.4; overflow-wrap: break-word; }
.recourse small { color: var(--jp-content-font-color2, #52606d); }
.recourse-card { box-sizing: border-box; height: 100%; padding: .6em .8em; border-radius: 6px;
  border: 1px solid var(--jp-border-color1, #b8c4d0); background: var(--jp-layout-color1, #fff); }
.recourse-change { margin: .45em 0; }
.recourse-track { height: 6px; border-radius: 3px; background: var(--jp-layout-color2, #e6ebf0); }
.recourse-bar { height: 6px; border-radius: 3px; background: var(--jp-brand-color1, #0b5fa5); }
.recourse-message { padding: .3em .7em; border-left: 3px solid var(--jp-warn-color1, #e69f00); }
.recourse table { border-collapse: collapse; margin: .3em 0 .8em; width: auto; table-layout: auto; }
.recourse th, .recourse td { padding: .25em 1em .25em 0; text-align: left; vertical-align: top; max-width: none;
  border-bottom: 1px solid var(--jp-border-color2, #e6ebf0); }
.recourse-card-holder > .widget-html-content { height: 100%; }
</style>"""
CLASSES = f"recourse {PLAIN_MARKUP}"
VERDICTS = {"a": "A", "b": "B", "same": "about the same"}


def plain_name(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


def _value(column: Column, value: Any) -> str:
    return escape(str(value) if column.levels and not pd.isna(value) else shown(value))


def _changes(talk: Dialogue, option: pd.Series) -> list[tuple[str, float]]:
    """Each change in words, with its size as a share of the feature's range. The largest comes first."""
    person, found = talk.person, []
    names = changed(person, option)
    for column in talk.schema.columns:
        if column.name in names:
            before, after = person[column.name], option[column.name]
            words = f"{escape(plain_name(column.name))}: {_value(column, before)} → <b>{_value(column, after)}</b>"
            found.append((words, 1 if column.levels else abs(after - before) / (column.high - column.low or 1)))
    return sorted(found, key=lambda change: -change[1])


def in_words(talk: Dialogue, option: pd.Series) -> str:
    return "; ".join(words for words, _ in _changes(talk, option))


def card(talk: Dialogue, option: pd.Series, title: str) -> str:
    lines = [
        f'<div class="recourse-change">{words}<div class="recourse-track">'
        f'<div class="recourse-bar" style="width: {min(100, max(1, 100 * size)):.0f}%"></div></div></div>'
        for words, size in _changes(talk, option)
    ]
    names = changed(talk.person, option)
    same = [plain_name(c.name) for c in talk.schema.columns if not c.frozen and c.name not in names]
    if talk.scm is not None:
        chances = {name: f"<b>{floor(1000 * p) / 10:.1f}%</b>" for name, p in talk.confidences(option).items()}
        lines.append(
            f'<div class="recourse-change">Chance that it really helps: {chances["improvement"]}<br>'
            f"Chance that the model then accepts you: {chances['acceptance']}</div>"
        )
    rest = f"{'Unchanged' if talk.scm is None else 'Left to follow'}: {escape(', '.join(same))}" if same else ""
    return f'<div class="{CLASSES} recourse-card"><b>{title}</b>{"".join(lines)}<small>{rest}</small></div>'


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = ["".join(f"<th>{each}</th>" for each in header), *("".join(f"<td>{x}</td>" for x in row) for row in rows)]
    return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"


def result(talk: Dialogue) -> str:
    """The advice, how it differs from the starting recourse, and every answer."""
    rows = (talk.person, talk.start, talk.best)
    moved = {*changed(rows[0], rows[1]), *changed(rows[0], rows[2])}
    compared = [
        [escape(plain_name(column.name)), *(_value(column, row[column.name]) for row in rows)]
        for column in talk.schema.columns
        if column.name in moved
    ]
    answers = [[q.number, in_words(talk, q.a), in_words(talk, q.b), VERDICTS[answer]] for q, answer in talk.history]
    return (
        f'<div class="{CLASSES}">{card(talk, talk.best, "Your advice")}<p><b>Beside the starting advice</b></p>'
        + _table(["", "now", "starting advice", "your advice"], compared)
        + "<p><b>Your answers</b></p>"
        + (_table(["", "A", "B", "chosen"], answers) if answers else "None.")
        + "</div>"
    )


def transcript(talk: Dialogue) -> str:
    """The dialogue as it stands, for a page that has no kernel behind it."""
    if talk.done:
        return STYLE + result(talk)
    question = talk.ask()
    cards = "".join(
        f'<div style="flex: 1 1 14em">{card(talk, *each)}</div>'
        for each in [(question.a, "Option A"), (question.b, "Option B")]
    )
    heading = f"<p><b>Question {question.number} of at most {talk.budget}</b></p>"
    return f'{STYLE}{heading}<div style="display: flex; flex-wrap: wrap; gap: 1em">{cards}</div>'
