"""What the tests of translations share: a page in two languages, and the commands that keep it current."""

from click.testing import CliRunner

from fourfold import pipeline
from fourfold.commands.main import commands
from fourfold.render.formats import TARGETS

KO = "재현율을 먼저 봅니다.\n\n- 놓치면 비쌉니다.\n- 헛경보는 쌉니다.\n\n## 결론\n\n그래서 문턱을 낮추는 편이 좋습니다."
EN = "Look at recall first.\n\n- A miss is dear.\n- A false alarm is cheap.\n\n## Verdict\n\nSo lower the threshold."


def build(course):
    """As `build` and `serve` do it. Returns the warnings."""
    built = pipeline.build(course.runner, TARGETS["html"])
    built.review.record()
    return [f"{one.place}: {one.message}".replace("content/index.", "") for one in sorted(built.warnings)]


def translate(course, *arguments):
    return CliRunner().invoke(commands, ["translate", str(course.root), *arguments])
