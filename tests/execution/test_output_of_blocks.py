"""A block shows what a notebook would."""

import re
import shutil

import pytest
from harness import text_of

both_formats = pytest.mark.parametrize("suffix", ["html", "md"])
PLOT = "import matplotlib.pyplot as plt\nplt.figure(figsize=(2, 1))\nplt.plot([-1, 2])\n"


def run(code, options=""):
    return f"```python run {options}\n{code}\n```"


def output_of(course, code, suffix="html"):
    return text_of(course.rendered(run(code, "hide-code"), suffix))


def images(files):
    return {name: data for name, data in files.items() if name.endswith(".png")}


@both_formats
@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("import sys\nprint('a', end='')\nprint('b', file=sys.stderr)\nprint('c')", "ab c"),
        ("print(1)\ndisplay('two', 3)\nprint(4)\n2 + 3", "1 'two' 3 4 5"),
        ("2 + 3;  # quiet", ""),
        ("x = 5", ""),
        ("None", ""),
        ("object()", "<object object>"),
        ("import logging\nlogging.warning('mind')", "WARNING:root:mind"),
        ("import os\nos.write(2, b'from C');", "from C"),
        ("print('''a\n\n# b''')", "a # b"),
    ],
)
def test_streams_and_values(course, code, shown, suffix):
    assert output_of(course, code, suffix) == shown


@both_formats
def test_a_dataframe_is_a_table_of_plain_text(course, suffix):
    code = "import pandas as pd\npd.DataFrame({'이름': ['<b>*a*', 'x|y'], 'F1': [0.5, 0.25]})"
    page = course.rendered(run(code, "hide-code"), suffix)
    cells = [text_of(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", page)]
    assert cells == ["", "이름", "F1", "0", "<b>*a*", "0.50", "1", "x|y", "0.25"]
    assert len(re.findall('class="number"|align="right"', page)) == 3


def test_a_long_dataframe_is_shortened_and_levels_keep_their_places(course):
    long = output_of(course, "import pandas as pd\npd.DataFrame({'x': range(10_000)})")
    assert "9999" in long and "5000" not in long and "10000 rows × 1 columns" in long
    code = "import pandas as pd\npd.DataFrame({'a': [1, 1], 'b': [2, 3], 'c': [4, 5]}).set_index(['a', 'b'])"
    rows = re.findall(r"<tr>(.*?)</tr>", course.rendered(run(code), "md"), re.DOTALL)
    assert [re.findall(r">([^<>\n]*)</t[hd]>", row) for row in rows] == [
        ["a", "b", "c"],
        ["1", "2", "4"],
        ["", "3", "5"],
    ]


@both_formats
def test_options(course, suffix):
    text = "\n\n".join([run("secret = 6\nprint('not for readers')", "hide"), run("secret * 7", 'caption="A *b*"')])
    assert text_of(course.rendered(text, suffix)).endswith("42 A *b*")
    assert not any(b"not for readers" in data or b"secret = 6" in data for data in course.files(suffix).values())
    assert "secret" not in course.rendered(run("secret = 1\nsecret", "hide-code"), suffix)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("echo=false", "hide-code"),
        ("hide_code", "did you mean 'hide-code'"),
        ("caption=Two words", 'caption="..."'),
        ("hide=false", "takes no value"),
        ("colour", "the options are"),
    ],
)
def test_a_wrong_option(course, options, said):
    course.alone(run("x = 1", options))
    [problem] = course.problems()
    assert problem.place.line == 3 and said in problem.message + problem.hint and not problem.warning


@both_formats
def test_plots_appear_in_order_with_hangul(course, suffix):
    code = f"{PLOT}plt.title('정밀도')\nplt.show()\nprint('between')\n{PLOT}plt.xlabel('재현율 $F_1$');"
    page = course.rendered(run(code, "hide-code"), suffix)
    assert re.findall(r'alt="(.*?)"|(between)', page) == [("정밀도", ""), ("", "between"), ("재현율 $F_1$", "")]
    assert "Glyph" not in page and "Warning" not in page
    assert {f"ko/{name}" for name in re.findall(r'src="(.*?)"', page)} == set(images(course.files(suffix)))


def test_hangul_outlasts_a_style_and_a_font_that_is_missing(course):
    code = f"import matplotlib as m\nm.rc('font', family='No Such Gothic')\n{PLOT}plt.title('가')\nplt.tight_layout()"
    assert output_of(course, code) == ""
    first = images(course.files())
    course.rendered(run(code.replace("가", "나")))
    assert images(course.files()) != first  # two boxes would be equal


def test_a_plot_is_the_same_bytes_every_time_and_its_caption_is_its_alt_text(course):
    text = run(PLOT + "x = 'say \"hi\"'", 'caption="Its {{ py.y }}"')
    page = course.rendered(run("y = 'a \"line\"'", "hide") + "\n\n" + text)
    assert text_of(re.search(r'alt="(.*?)"', page)[1]) == 'Its a "line"'
    first = images(course.files())
    shutil.rmtree(course.root / ".fourfold-cache")
    course.runner.store = type(course.runner.store)(course.root)
    assert images(course.files()) == first and len(first) == 1


def test_a_saved_figure_is_not_shown_again_but_is_exported(course):
    course.alone(run(f"{PLOT}plt.savefig('plot.png')\nplt.show()\n{PLOT}") + "\n\n![a](plot.png)")
    assert len(images(course.files())) == 2
    assert course.run("figures", "--out", "out", "--format", "svg").returncode == 0
    exported = sorted((course.root / "out/ko").iterdir())
    assert len(exported) == 2 and all(b"<svg" in path.read_bytes() for path in exported)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("for _ in range(2000): display('x' * 1000)", "1 MB"),
        ("import sys\nwhile True: print('x' * 1000, file=sys.stderr)", "1 MB"),
        (
            "class Image:\n    def _repr_png_(self): return bytes(7_000_000)\ndisplay(Image(), Image(), Image())",
            "20 MB",
        ),
        (f"{PLOT}plt.show()\nplt.savefig('plot.png')", "save it before"),
        ("%matplotlib inline", "only in a notebook"),
    ],
)
def test_limits_and_slips(course, code, said):
    course.alone(run(code))
    [problem] = course.problems()
    assert said in problem.message + problem.hint


def test_code_that_differs_in_comments_runs_once_and_fails_on_each_pages_own_line(course):
    course.page(run("# 하나\n# 둘\n\nx = 1  # 셋\n1 / 0"), run("x = 1  # three\n1 / 0"))
    assert [str(problem.place) for problem in course.problems()] == ["content/index.en.md:5", "content/index.ko.md:8"]
    assert list(course.runner.submitted.values()) == ["snippet"]


def test_where_things_are_on_this_machine_is_not_published(course):
    code = "import os, pandas\nprint(os.getcwd(), os.path.expanduser('~/a'), pandas.__file__)"
    page = course.rendered(f"```python run\n{code}\npandas.DataFrame([os.getcwd()]).style\n```").replace("\\", "/")
    assert page.count("…/content") == 2 and " ~/a …/" in page and course.root.name not in page
