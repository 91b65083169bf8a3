"""Where a notebook's experiments get their answers: the shipped results under `shipped`, and otherwise the workers."""

from dataclasses import dataclass, field

from recourse_lib.lab import Answer, Handoff, Request, Run
from recourse_lib.lab.settings import SHIPPED, SHIPPED_SIZE
from recourse_lib.shipped import archive
from recourse_lib.shipped.proof import prove
from recourse_lib.show.downloads import for_a_page, offer_rows
from recourse_lib.show.sentences import listed, say

LACKING = (
    "**The shipped results lack this setting, so it is computed at `smoke` size**, which is too small to rely on. "
    'For more, set `profile = "standard"` or `"paper"` in the parameters cell.'
)


@dataclass
class Source:
    """A cell may call an experiment many times. It is told once where the results are from."""

    _told: set[tuple[str, bool]] = field(default_factory=set)

    def next_cell(self) -> None:
        self._told.clear()

    def __call__(self, run: Run, request: Request) -> Answer:
        answer = self._shipped(run, request) if run.name == SHIPPED else request.computed(run)
        if for_a_page() and (handoff := Handoff.current()):
            offer_rows(request.name, answer.rows())
            if run.name == SHIPPED_SIZE and not run.parameters.get("per_person"):
                archive.hand_over(request, answer, handoff)
        return answer

    def _shipped(self, run: Run, request: Request) -> Answer:
        grid = request.grid_of(run.intended)
        found = [each for task in grid.values() if (each := archive.find(request, task))]
        whole = 0 < len(found) == len(grid)
        is_news = (news := (request.name, whole)) not in self._told
        self._told.add(news)
        if not whole:
            say(LACKING * is_news)
            return request.computed(run)
        answer = Answer(SHIPPED_SIZE, request.axes, grid, [results for results, _ in found])
        if is_news:
            commits = listed(sorted({commit[:7] for _, commit in found}))
            origin = f"**These are shipped results**, from the `{SHIPPED_SIZE}` run at commit {commits}."
            say(f"{origin} {prove(request, answer)}")
        return answer
