"""HTML that holds a user's own text."""

PLAIN_MARKUP = "tex2jax_ignore mathjax_ignore"  # classes that keep Jupyter from reading $…$ as a formula


def as_written(html: str) -> str:
    return f'<div class="{PLAIN_MARKUP}">{html}</div>'
