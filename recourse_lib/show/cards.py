"""A dialogue in plain words and drawn changes, as HTML. Colours are JupyterLab's, so both of its themes work."""

from collections.abc import Sequence
from html import escape
from math import floor

import numpy as np
import pandas as pd

from recourse_lib.base.markup import PLAIN_MARKUP
from recourse_lib.show.features import Feature, features
from recourse_lib.toolkit.advice.words import changed
from recourse_lib.toolkit.dialogue.dialogue import Dialogue

STYLE = """<style>
.recourse { color: var(--jp-content-font-color1, #1f2933); line-height: 1.4; overflow-wrap: break-word; }
.recourse small { color: var(--jp-content-font-color2, #52606d); }
.recourse-card { box-sizing: border-box; height: 100%; padding: .6em .8em; border-radius: 6px;
  border: 1px solid var(--jp-border-color1, #b8c4d0); background: var(--jp-layout-color1, #fff); }
.recourse-change { margin: .45em 0; }
.recourse-track { position: relative; height: 4px; margin: 7px 6px; border-radius: 2px;
  background: var(--jp-layout-color2, #e6ebf0); }
.recourse-track i { position: absolute; box-sizing: border-box; border: 0 solid var(--jp-brand-color1, #0b5fa5); }
.recourse-track .recourse-bar { border-top-width: 4px; }
.recourse-track .recourse-jump { top: 1px; border-top: 2px dotted var(--jp-brand-color1, #0b5fa5); }
.recourse-track .recourse-from, .recourse-track .recourse-to { top: -4px; width: 12px; height: 12px; margin-left: -6px;
  border-width: 2px; border-radius: 50%; background: var(--jp-layout-color1, #fff); }
.recourse-track .recourse-to { background: var(--jp-brand-color1, #0b5fa5); }
.recourse-person { padding: .4em .8em; border-radius: 6px; background: var(--jp-layout-color2, #e6ebf0);
  font-size: 92%; max-height: 13em; overflow-y: auto; }
.recourse-person span { display: inline-block; margin-right: 1.1em; }
.recourse-message { padding: .3em .7em; border-left: 3px solid var(--jp-warn-color1, #e69f00); }
.recourse table { border-collapse: collapse; margin: .3em 0 .8em; width: auto; table-layout: auto; }
.recourse th, .recourse td { padding: .25em .6em .25em 0; text-align: left; vertical-align: top; max-width: none;
  border-bottom: 1px solid var(--jp-border-color2, #e6ebf0); }
.recourse-cards { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: .5em; margin: .3em 0; }
</style>"""
CLASSES = f"recourse {PLAIN_MARKUP}"
VERDICTS = {"a": "A", "b": "B", "same": "about the same"}


def _track(feature: Feature, before: pd.Series, after: pd.Series) -> tuple[str, float]:
    """The feature's range with a ring for now and a dot for the advice; and their distance as a share of it."""
    values = np.array([feature.number(before), feature.number(after)])
    low, high = np.nanmin([*values, feature.ends[0]]), np.nanmax([*values, feature.ends[1]])
    start, end = 100 * (values - low) / (high - low or 1)
    marks = [("from", start, ""), ("to", end, "")]
    if np.isfinite(width := abs(end - start)):
        marks.insert(0, ("bar" if feature.is_ordered else "jump", min(start, end), f"; width: {width:.1f}%"))
    drawn = (f'<i class="recourse-{kind}" style="left: {at:.1f}%{more}"></i>' for kind, at, more in marks if at >= 0)
    size = width / 100 if feature.is_ordered and np.isfinite(width) else 1
    return f'<div class="recourse-track" aria-hidden="true">{"".join(drawn)}</div>', size


def _changes(talk: Dialogue, option: pd.Series) -> list[tuple[str, str, float]]:
    """Each change in words and drawn, with its size. The largest comes first."""
    person, found = talk.person, []
    names = changed(person, option)
    for feature in (each for each in features(talk.schema) if each.is_among(names)):
        title, before, after = map(escape, (feature.title, *feature.change(person, option)))
        found.append((f"{title}: {before} → <b>{after}</b>", *_track(feature, person, option)))
    return sorted(found, key=lambda change: -change[2])


def in_words(talk: Dialogue, option: pd.Series) -> str:
    return "; ".join(words for words, *_ in _changes(talk, option))


def described(talk: Dialogue) -> list[tuple[str, str]]:
    """The person's row, feature by feature, as plain text."""
    person = talk.person
    return [(each.title, each.reads(person)) for each in features(talk.schema)]


def portrait(talk: Dialogue) -> str:
    label = "You are" if talk.participant is None else f"Participant {escape(str(talk.participant))}, you are"
    facts = " ".join(f"<span>{escape(title)} <b>{escape(value)}</b></span>" for title, value in described(talk))
    return f'<div class="{CLASSES} recourse-person">{label} this person:<br>{facts}</div>'


def card(talk: Dialogue, option: pd.Series, title: str) -> str:
    lines = [f'<div class="recourse-change">{words}{track}</div>' for words, track, _ in _changes(talk, option)]
    names = changed(talk.person, option)
    same = [each.title for each in features(talk.schema) if not (each.frozen or each.is_among(names))]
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


def advice(talk: Dialogue) -> str:
    shown = f"<div>{card(talk, talk.best, 'Your advice')}</div>"
    return f'<div class="{CLASSES}"><p>{escape(talk.reason)}</p>{shown}<p>{escape(talk.why)}</p></div>'


def result(talk: Dialogue) -> str:
    """The advice, how it differs from the starting recourse, and every answer."""
    rows = (talk.person, talk.start, talk.best)
    moved = [*changed(rows[0], rows[1]), *changed(rows[0], rows[2])]
    compared = [
        [escape(each.title), *(escape(each.reads(row)) for row in rows)]
        for each in features(talk.schema)
        if each.is_among(moved)
    ]
    answers = [[q.number, in_words(talk, q.a), in_words(talk, q.b), VERDICTS[answer]] for q, answer in talk.history]
    return (
        f'{advice(talk)}<div class="{CLASSES}"><p><b>Beside the starting advice</b></p>'
        + _table(["", "now", "starting advice", "your advice"], compared)
        + "<p><b>Your answers</b></p>"
        + (_table(["", "A", "B", "chosen"], answers) if answers else "None.")
        + "</div>"
    )


def heading(talk: Dialogue) -> str:
    answered = len(talk.history)
    if talk.done:
        return f"Finished after {answered} answer{'s' * (answered != 1)}"
    return f"Question {answered + 1} of at most {answered + talk.left}: which would you rather do?"


def cards(talk: Dialogue) -> str:
    question = talk.ask()
    return f'<div class="recourse-cards">{card(talk, question.a, "Option A")}{card(talk, question.b, "Option B")}</div>'


def transcript(talk: Dialogue) -> str:
    """The dialogue as it stands, for a page that has no kernel behind it."""
    return STYLE + (result(talk) if talk.done else f"<p><b>{heading(talk)}</b></p>{cards(talk)}")
