"""An executed notebook as one HTML page that makes no requests: formulas become MathML, figures are inline."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from posixpath import dirname, join, normpath
from typing import Any

import nbformat
from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

CODE_STYLE = HtmlFormatter(style="friendly", nobackground=True)


def _mathml(latex: str, display: str) -> str:
    # Browsers put no space after a function's name, and too much around a bar.
    mathml = re.sub(r"<mi>(log|exp)</mi>", r'\g<0><mspace width="0.17em" />', convert(latex, display=display))
    return re.sub(r"<mo[^>]*>(&#x0007C;|&#x02016;)</mo>", r"<mtext>\1</mtext>", mathml)


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return f'<div class="formula">{_mathml(body, "block")}</div>'


@cache
def _markdown(source: str) -> Markup:
    return Markup(MarkdownWithMath(renderer=_Renderer(escape=False, exclude_anchor_links=True)).render(source))


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {
    "markdown": _markdown,
    "python": cache(lambda source: Markup(highlight(source, PythonLexer(), CODE_STYLE))),
    "strip_ansi": strip_ansi,
}
TEMPLATES.globals["code_style"] = Markup(CODE_STYLE.get_style_defs(".highlight"))


def render_page(executed: nbformat.NotebookNode, name: str, rendered: Collection[str], **context: Any) -> str:
    """Links to other notebooks lead to their pages, or become plain text if they are not among the `rendered`."""

    def relink(link: re.Match[str]) -> str:
        target, fragment, text = link.groups("")
        is_rendered = normpath(join(dirname(name), target)) in rendered
        return f'<a href="{target}.html{fragment}">{text}</a>' if is_rendered else text

    page = TEMPLATES.get_template("page.html").render(cells=executed.cells, root="../" * name.count("/"), **context)
    return re.sub(r'<a href="([^":]+)\.ipynb(#[^"]*)?">(.*?)</a>', relink, page, flags=re.DOTALL)
