"""The build, phase by phase. Writing its files is the caller's."""

from collections import Counter
from dataclasses import dataclass

from fourfold.checks.links import check_links
from fourfold.checks.translations import check_translations, compare_outputs
from fourfold.course.load import load_course
from fourfold.course.model import Course
from fourfold.jobs.runner import Runner
from fourfold.phases.drafts import draft_pages
from fourfold.phases.finishing import finish_pages, written_files
from fourfold.phases.rendering import figure_files, render_ahead, site_files
from fourfold.phases.warm_up import warm_up, warm_up_first_build
from fourfold.problems import Problem, counted
from fourfold.render.formats import Target
from fourfold.translation.review import Review, review_translations


@dataclass(frozen=True)
class Built:
    """A build that has no errors, ready to be written, served or pushed."""

    course: Course
    files: dict[str, bytes]  # by path in the output
    warnings: list[Problem]
    rebuilt: Counter[str]  # how many pages, figures and snippets were not remembered
    review: Review  # of the translations; `build` and `serve` record it

    @property
    def summary(self) -> str:
        parts = [counted(self.rebuilt[kind], kind) for kind in ("page", "figure", "snippet") if self.rebuilt[kind]]
        return f"Rebuilt {', '.join(parts) or 'nothing'}"


def build(runner: Runner, target: Target, url: str = "", colab: str = "") -> Built:
    """`url` and `colab` are as for `load_course`. Raises Failure, with every problem found, if any is an error."""
    runner.begin()
    warm_up_first_build(runner)
    course, problems = load_course(runner, url, colab)

    warm_up(course, runner, course.scenarios.changed())
    entries, redrafted = draft_pages(course, runner, target, with_notebooks=True)
    drafts = {source: entry.value for source, entry in entries.items()}

    review = review_translations(
        course, runner.store, included={source: one.included for source, one in drafts.items()}
    )
    problems += review.problems + check_translations(course, drafts, runner.store) + course.scenarios.problems()

    render_ahead(course, entries, runner, target)
    runner.finish()
    written = written_files(course, drafts, runner)
    links = check_links(course, drafts, written, runner.store)
    problems += links.problems
    pages = finish_pages(course, entries, runner, target, problems, links.corrected, written)
    problems += compare_outputs(course, pages)
    pages |= {translation: pages[translation].with_stale(found) for translation, found in review.stale_lines().items()}

    if target.makes_site:
        files = site_files(course, pages, links.files, runner, target, problems)
    else:
        files = figure_files(pages, runner, target)
    return Built(course, files, problems, Counter(runner.submitted.values()) + Counter(page=redrafted), review)
