"""Small SVG pictures. A page holds hundreds of an explorer's states, and matplotlib's would be fifty times as large."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from typing import Any

import numpy as np
import resvg_py
from matplotlib.font_manager import findfont
from matplotlib.ticker import MaxNLocator
from PIL import Image

WIDTH, LINE = 340, 16  # one panel fits a phone
INK, FAINT, GREY = "#1f2933", "#dde3ea", "#52606d"
ROOT = 'xmlns="http://www.w3.org/2000/svg" font-family="system-ui,Helvetica,Arial,sans-serif" font-size="12"'


def _attribute(value: Any) -> str:
    return escape(value) if isinstance(value, str) else f"{round(float(value), 1) + 0:g}"


@dataclass
class Picture:
    height: int
    shapes: list[str] = field(default_factory=list)

    def add(self, tag: str, text: str = "", **attributes: Any) -> None:
        given = "".join(f' {name.replace("_", "-")}="{_attribute(value)}"' for name, value in attributes.items())
        self.shapes.append(f"<{tag}{given}>{escape(text)}</{tag}>" if text else f"<{tag}{given}/>")

    def text(self, x: float, y: float, words: str, anchor: str = "middle", **style: Any) -> None:
        self.add("text", words, x=x, y=y, text_anchor=anchor, **style)

    def line(self, points: Any, stroke: str = GREY, fill: str = "none", **style: Any) -> None:
        path = " ".join(f"{_attribute(x)},{_attribute(y)}" for x, y in points)
        self.add("polyline", points=path, stroke=stroke, fill=fill, **style)

    def dot(self, place: Sequence[float], radius: float, fill: str, **style: Any) -> None:
        self.add("circle", cx=place[0], cy=place[1], r=radius, fill=fill, **style)

    def svg(self, left: int = 0) -> str:
        size = f'x="{left}" width="{WIDTH}" height="{self.height}" viewBox="0 0 {WIDTH} {self.height}"'
        ground = '<rect width="100%" height="100%" fill="#fff"/>'
        return f'<svg {ROOT} {size} fill="{INK}" style="max-width:100%">{ground}{"".join(self.shapes)}</svg>'


def scale(span: Any, start: float, end: float) -> Callable[[Any], Any]:
    """From values to pixels."""
    low, high = span
    return lambda value: start + (end - start) * (np.asarray(value) - low) / (high - low or 1)


def ticks(low: float, high: float) -> list[float]:
    return [each for each in MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(low, high) if low <= each <= high]


@dataclass(frozen=True)
class View:
    """One state of an explorer."""

    pictures: Sequence[Picture]
    words: str

    def pieces(self) -> list[str]:
        """As HTML. States that share a piece store it once."""
        words = f'<p class="mathjax_ignore" style="flex-basis:100%;margin:.3em 0">{escape(self.words)}</p>'
        return [*(picture.svg() for picture in self.pictures), words]

    def still(self) -> str:
        """All in one image, for viewers that run nothing."""
        width, top = WIDTH * max(len(self.pictures), 2), max((each.height for each in self.pictures), default=0)
        lines = textwrap.wrap(self.words, width // 7)
        text = (f'<text x="4" y="{top + LINE * at}">{escape(line)}</text>' for at, line in enumerate(lines, 1))
        parts = [*(each.svg(WIDTH * at) for at, each in enumerate(self.pictures)), *text]
        size = f'width="{width}" height="{top + LINE * len(lines) + 8}"'
        return f'<svg {ROOT} {size}><rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>'

    def png(self) -> bytes:
        """The same for a notebook, since JupyterLab hides SVG in one that is not trusted. Few colours keep it small."""
        fonts = [str(findfont(f"DejaVu Sans:{weight}")) for weight in ("normal", "bold")]
        drawn = resvg_py.svg_to_bytes(
            self.still(), skip_system_fonts=True, font_files=fonts, sans_serif_family="DejaVu Sans"
        )
        Image.open(BytesIO(drawn)).convert("RGB").quantize(48, Image.Quantize.FASTOCTREE).save(
            small := BytesIO(), "png", optimize=True
        )
        return small.getvalue()
