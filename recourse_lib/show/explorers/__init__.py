"""Pictures that follow a few controls: live in a notebook, and from states computed ahead on a page."""
