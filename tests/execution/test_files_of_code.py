"""What code reads and writes never makes a warm build differ from a clean one."""

import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest
from harness import snapshot, text_of

from fourfold.execution.request import Snippet
from fourfold.execution.results import output_text
from fourfold.hangul_font import hangul_font
from fourfold.jobs.job import job
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Store

SOURCES = (".md", ".yaml")


def run(code):
    return f"```python run hide-code\n{code}\n```"


def output_of(course, code):
    return text_of(course.rendered(run(code)))


def test_pages_and_languages_that_write_one_name_each_publish_their_own(course):
    text = run("open('out.txt', 'w').write('{}');") + "\n\n[it](out.txt)"
    course.page(text.format("ko a"), text.format("en a"), name="a")
    course.page(text.format("ko b"), text.format("en b"), name="b")
    course.write("out.txt", "left by an earlier release")
    before = snapshot(course.root / "content")
    for suffix in ("html", "md"):
        files = course.files(suffix)
        for language, name in [("ko", "a"), ("en", "a"), ("ko", "b"), ("en", "b")]:
            link = re.search(r"\.\./(files/[^\")]*out\.txt)", files[f"{language}/{name}.{suffix}"].decode())
            assert files[link[1]] == f"{language} {name}".encode()
    assert not course.runner.submitted and snapshot(course.root / "content") == before


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("with open('data.txt', 'a') as f: f.write('b')\nprint(open('data.txt').read())", "ab"),
        ("with open('t', 'w') as f: f.write('c')\nos.replace('t', 'data.txt')\nprint(open('data.txt').read())", "c"),
        ("os.remove('data.txt')\nprint(os.path.exists('data.txt'))", "False"),
        (
            "os.makedirs('new/deep')\nopen('new/deep/x', 'x')\nprint(os.listdir('new'), 'new' in os.listdir())",
            "['deep'] True",
        ),
        ("shutil.rmtree('folder')\nos.mkdir('folder')\nopen('folder/b', 'w')\nprint(os.listdir('folder'))", "['b']"),
        ("os.rename('folder', 'moved')\nprint(open('moved/a').read())", "kept"),
        ("db = sqlite3.connect('my.db')\ndb.execute('create table t (x)')\nprint('made')", "made"),
    ],
)
def test_the_course_is_put_back_as_it_was(course, code, shown):
    course.write("data.txt", "a")
    course.write("folder/a", "kept")
    for again in range(2):
        assert output_of(course, f"import os, shutil, sqlite3\n{code}\nagain = {again}") == shown
        kept = {name: data for name, data in snapshot(course.root / "content").items() if not name.endswith(SOURCES)}
        assert kept == {"data.txt": b"a", "folder/a": b"kept"} and not (course.root / "content/new").exists()
    course.files()
    assert not course.runner.submitted


@pytest.mark.parametrize("ending", ["1 / 0", "os._exit(3)"])
def test_the_course_is_put_back_after_a_failure(course, ending):
    path = course.write("data.txt", "mine")
    course.alone(run(f"import os\nopen('data.txt', 'w')\n{ending}"))
    assert len(course.problems()) == 1 and path.read_text() == "mine"


@pytest.mark.parametrize("left_over", [False, True])
@pytest.mark.parametrize(
    ("name", "text", "place", "hint"),
    [
        ("other.ko.md", "# B\n\n" + run("print(open('m.csv').read())"), "content/other.ko.md:4", "module"),
        ("other.ko.md", "# B\n\n[it](m.csv)", "content/other.ko.md:3", "module"),
        ("other.ko.md", '# B\n\n{% include "m.csv" %}', "content/other.ko.md", "module"),
        ("scenarios/s.yaml", "file: ../m.csv", "content/scenarios/s.yaml", "scenario("),
    ],
)
def test_any_other_use_of_a_written_file_names_both_sides(course, left_over, name, text, place, hint):
    if left_over:
        course.write("m.csv", "y_true,y_pred\n1,1\n0,1\n")
    course.alone(run("x = 1\nopen('m.csv', 'w').write('y_true,y_pred\\n1,0\\n0,0')") + "\n\n{{ s.recall }}")
    course.write(name, text)
    for _ in ("cold", "warm"):
        [problem] = course.problems()
        said = f"{problem.place} {problem.message} {problem.hint}"
        assert "content/index.ko.md:5" in said and place in said and hint in said and not problem.warning


def test_pages_that_run_at_once_do_not_see_each_others_files(course):
    folder, started = course.root / "content", course.root / "started"
    writer = f"import time\nopen('m.txt', 'w').write('x')\nopen({str(started)!r}, 'w')\ntime.sleep(1)"
    writing = job("snippet", Snippet(str(folder), (writer,), 30))
    reading = job("snippet", Snippet(str(folder), ("import glob\nprint(glob.glob('*.txt'))",), 30))
    with Runner(Store(course.root)) as other:
        other.start(writing)
        while not started.exists():
            time.sleep(0.01)
        assert output_text(course.runner.result(reading).value.outputs[0]) == "[]"


def test_sizes_from_scandir(course):
    code = "import os\nprint([entry.stat().st_size for entry in os.scandir('data')])"
    for size in (1, 2):
        course.write("data/a", "x" * size)
        assert output_of(course, code) == f"[{size}]"


def test_an_attached_database(course):
    code = "import sqlite3\ndb = sqlite3.connect(':memory:')\ndb.execute('ATTACH ? AS o', ['d' + 'b'])\n"
    for number in (1, 2):
        with closing(sqlite3.connect(course.root / "content/db")) as db:
            db.execute(f"pragma user_version = {number}")
        assert output_of(course, code + "db.execute('pragma o.user_version').fetchone()[0]") == str(number)


def test_environment_variables(course):
    course.alone(run("import os\nprint('term', os.getenv('SEMESTER'))"))
    for value, rebuilt in (("spring", True), ("spring", False), ("autumn", True)):
        assert ("snippet" in course.build(env={"SEMESTER": value}).stdout) == rebuilt
        assert f"term {value}" in course.read("site/ko/index.html")


def test_exists_is_watched_where_it_bypasses_stat_as_on_windows(course, tmp_path):
    is_file = "lambda path: posix.access(path, 0) and stat.S_ISREG(posix.stat(path).st_mode)"
    (tmp_path / "sitecustomize.py").write_text(f"import os, posix, stat\nos.path.isfile = {is_file}")
    course.alone(run("import os\nprint('found', os.path.isfile('new'))"))
    for found in (False, True):
        course.build(env={"PYTHONPATH": str(tmp_path)})
        assert f"found {found}" in course.read("site/ko/index.html")
        course.write("new", "")


def test_numpy_is_seeded_when_only_a_helper_imports_it(course):
    course.write("helper.py", "import numpy\nvalue = numpy.random.rand()")
    course.alone(run("import helper\nprint(helper.value)"))
    course.build()  # a new worker, which has not imported NumPy
    assert "0.5488135039273248" in course.read("site/ko/index.html")


@pytest.mark.parametrize(
    ("code", "remembered"),
    [
        ("np.random.default_rng().random()", False),
        ("def make(seed=None): return np.random.default_rng(seed)\nmake()", False),
        ("from time import time as clock\nclock()", False),
        ("import datetime\ndatetime.date.today()", False),
        ("import helper", False),
        ("np.random.default_rng(0).random(), np.random.RandomState(1).rand()", True),
        ("import datetime\ndatetime.time(9, 30).strftime('%H')", True),
        ("print('Attach a label, as now, to each parquet floor')", True),
    ],
)
def test_what_cannot_be_foreseen_runs_at_every_build(course, code, remembered):
    course.write("helper.py", "import random\nrandom.seed()")
    course.alone(run(f"import numpy as np\n{code}"))
    course.files()
    course.files()
    assert (not course.runner.submitted) == remembered


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_build_leaves_no_program_and_no_file(course, how):
    data, started = course.write("data.txt", "mine"), course.root / "started"
    program = f"import time; open({str(started)!r}, 'w'); time.sleep(60)"
    course.alone(
        run(f"import subprocess, sys\nopen('data.txt', 'w')\nsubprocess.run([sys.executable, '-c', {program!r}])")
    )
    build = psutil.Popen([sys.executable, "-m", "fourfold", "build"], cwd=course.root, stderr=subprocess.DEVNULL)
    while not started.exists() and build.poll() is None:
        time.sleep(0.01)
    children = build.children(recursive=True)
    build.send_signal(getattr(signal, how))
    build.wait()

    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while any(map(is_running, children)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert len(children) >= 3 and not any(map(is_running, children)) and data.read_text() == "mine"


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_pages_share_a_process_only_while_none_can_tell(course, method):
    look = (
        "import math, random, warnings, numpy as np\nwarnings.warn('w')\n"
        "print(math.pi, random.random(), np.random.rand(), np.ones(1) / 3, 'x' in dir())\n"
        "import matplotlib.pyplot as plt\nplt.figure(figsize=(1, 1))\nplt.plot([1, 2])"
    )
    changes = [
        "import random, warnings\nx = random.random()\nwarnings.simplefilter('ignore')",
        "import matplotlib.pyplot as plt\nplt.style.use('ggplot')\nplt.plot([3]);",
        "from numpy import set_printoptions as f\nf(precision=1)",
        "import math\nmath.pi = 3",
    ]
    course.alone(run(look))
    for number, code in enumerate(changes):
        course.write(f"{number}-a{number}.ko.md", f"# A\n\n{run(code)}")
        course.write(f"{number}-b{number}.ko.md", f"# B\n\n{run(f'{look}; n = {number}')}")
    course.build("--format", "md", "--out", "out", env={"FOURFOLD_START_METHOD": method})
    shown = {re.search("UserWarning: w\n.*", path.read_text("utf-8"))[0] for path in course.root.glob("out/ko/b?.md")}
    assert len(shown) == 1 and shown.pop().endswith("0.5488135039273248 [0.33333333] False")
    assert len({path.read_bytes() for path in course.root.glob("out/ko/b?-plot-1.png")}) == 1


def test_a_module_of_the_course_wins_over_one_that_an_earlier_page_imported(course):
    code = run("import statistics\nprint(statistics.mean([1, 3]))")
    course.alone(code)
    course.write("1-own/statistics.py", "def mean(values):\n    return 'mine'\n")
    for folder in ("1-own", "2-plain"):
        course.write(f"{folder}/a.ko.md", f"# A\n\n{code}")
    files = course.files("md")
    assert [b"\nmine\n" in files[f"ko/{name}.md"] for name in ("index", "own/a", "plain/a")] == [False, True, False]


def test_nothing_of_one_page_is_printed_on_the_next(course):
    lingers = "def rows():\n    try:\n        yield 1\n    finally:\n        print('LATE')\nkept = rows()\nnext(kept);"
    course.alone(run(lingers))
    course.write("next.ko.md", f"# A\n\n{run('garbage = [[n] for n in range(300_000)]; print(len(garbage))')}")
    assert b"```text\n300000\n```" in course.files("md")["ko/next.md"]


@pytest.mark.parametrize("file", ["statistics.py", "statistics/__init__.py"])
def test_a_new_module_that_takes_a_librarys_name_is_noticed(course, file):
    code = run("import statistics\nprint('mean', statistics.mean([1, 3]))")
    assert "mean 2" in course.rendered(code)
    course.write(file, "def mean(values):\n    return 'mine'\n")
    assert "mean mine" in course.rendered(code)


@pytest.mark.parametrize(
    "change",
    ["def mark(cmap=plt.cm.viridis):\n    cmap.set_under('red')\nmark()", "plt.get_cmap('viridis').colors.reverse()"],
)
def test_a_colormap_that_one_page_changes_is_whole_on_the_next(course, change):
    look = "print(plt.cm.viridis(-1.0) == plt.cm.viridis(0.0), plt.get_cmap('viridis').reversed()(1.0)[0] < 0.5)"
    course.alone(run(f"import matplotlib.pyplot as plt\n{change}"))
    course.write("next.ko.md", f"# A\n\n{run(f'import matplotlib.pyplot as plt\n{look}')}")
    assert b"True True" in course.files("md")["ko/next.md"]


def test_a_font_that_code_names_is_read_again_when_it_changes(course):
    code = "import matplotlib.pyplot as plt, pathlib\nplt.figure().text(0, 0, 'Hello', font=pathlib.Path('my.ttf'));"
    course.alone(run(code))
    plots = []
    for bold in (False, True, False, True):
        course.write("my.ttf", hangul_font(bold=bold).read_bytes())
        plots.append(course.files()["ko/index-plot-1.png"])
    assert plots[0] != plots[1] and plots[:2] == plots[2:]
