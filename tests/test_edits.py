"""After any edit, a warm build is the clean build, and does no more work than it must."""

import os
import random
import shutil

import pytest
from harness import COUNTS, snapshot, text_of

from fourfold import pipeline
from fourfold.jobs import store
from fourfold.jobs.runner import Runner
from fourfold.output.folder import write_folder
from fourfold.problems import Failure
from fourfold.render.formats import TARGETS

LESSON = """Recall is {{ s.recall }}.

{{ figure.cards(s) }}

```python run
from sklearn.metrics import recall_score
print("code", recall_score({{ s.y_true }}, {{ s.y_pred }}))
```"""
WRITER = """```python run
import os
with open('log.txt', 'a') as log, open('out.tmp', 'w') as out:
    log.write('{0}')
    out.write('{0} ' + open('data.txt').read() + str({{{{ s.tp }}}}))
os.replace('out.tmp', 'out.txt')
logged = open('log.txt').read()
```

[out](out.txt) [log](log.txt) {{{{ py.logged }}}}"""


def rewrite(path, old, new):
    """Changes a file, and leaves its size and time as they were."""
    before = path.stat()
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def test_one_count_changes_prose_figures_and_code_in_both_languages(course):
    course.page(LESSON)
    course.build()
    rewrite(course.root / "content/scenarios/s.yaml", "tp: 2", "tp: 3")
    assert "Rebuilt 2 pages, 2 figures, 1 snippet" in course.build().stdout
    for language in ("ko", "en"):
        page = course.read(f"site/{language}/index.html")
        assert "Recall is 0.600" in page and "code 0.6" in page and ">0.600</text>" in page and "0.500" not in page


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("data.csv", "print(open('data' + chr(46) + 'csv').read())"),
        ("../outside.txt", "import pathlib; print(pathlib.Path('..', 'outside.txt').read_text())"),
        (
            "data.csv",
            "import joblib, pathlib\nread = joblib.delayed(pathlib.Path.read_text)\n"
            "print(joblib.Parallel(2)(read(pathlib.Path('data' + chr(46) + 'csv')) for _ in 'ab'))",
        ),
        ("helper.py", "import helper; print(helper.value)"),
        (
            "data.csv",
            "import subprocess, sys; subprocess.run([sys.executable, '-c', 'print(open(\"data.csv\").read())'])",
        ),
    ],
)
def test_an_edit_to_what_a_snippet_reads(course, name, code):
    path = course.write(name, "value = 111")
    course.alone(f"```python run\n{code}\n```")
    assert b"111" in course.files()["ko/index.html"]
    rewrite(path, "111", "222")
    assert b"222" in course.files()["ko/index.html"]
    assert not list(course.root.rglob("__pycache__"))


@pytest.mark.parametrize(
    "code",
    [
        "len(glob.glob('*.csv'))",
        "int(os.path.lexists('new' + chr(46) + 'csv'))",
        "int(os.path.exists('new' + chr(46) + 'csv'))",
    ],
)
def test_a_new_file_that_a_snippet_looked_for(course, code):
    text = f"```python run\nimport glob, os\nprint('found', {code})\n```"
    assert "found 0" in course.rendered(text)
    course.write("new.csv", "")
    assert "found 1" in course.rendered(text)


def test_unseeded_code_prints_the_same_each_time(course):
    text = "```python run\nimport random, numpy\nprint(random.random(), numpy.random.rand())\n```"
    first = course.rendered(text)
    assert course.rendered(text.replace("import", "import ")).split("<samp")[-1] == first.split("<samp")[-1]


def test_a_new_override_and_a_library_upgrade(course, tmp_path):
    course.page("a")
    library = {"PYTHONPATH": str(tmp_path)}
    (tmp_path / "library-1.0.dist-info").mkdir()
    course.build(env=library)
    assert "Rebuilt nothing" in course.build(env=library).stdout
    (tmp_path / "library-1.0.dist-info").rename(tmp_path / "library-1.1.dist-info")
    assert "Rebuilt 2 pages" in course.build(env=library).stdout
    course.write("../templates/html/page.html", "mine {{ body }}")
    course.build(env=library)
    assert course.read("site/ko/index.html").startswith("mine <h1")


def test_no_change_and_a_prose_edit_do_no_heavy_work(course, tmp_path):
    course.write("scenarios/s.yaml", "file: p.csv")
    course.write("scenarios/p.csv", "y_true,y_score\n1,0.9\n0,0.2\n1,0.4\n")
    course.page(LESSON)
    course.page("{{ s.recall }}", name="other")
    # Every Python process that the build starts notes its imports here.
    log = tmp_path / "imports"
    hook = f"lambda event, what: event == 'import' and open({str(log)!r}, 'a').write(what[0] + ' ')"
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.addaudithook({hook})")

    def imported():
        log.write_text("")
        course.build(env={"PYTHONPATH": str(tmp_path)})
        return {name.split(".")[0] for name in log.read_text().split()}

    assert {"matplotlib", "sklearn"} <= imported()
    times = {path: path.stat().st_mtime_ns for path in (course.root / "site").rglob("*.*")}
    assert not imported() & {"matplotlib", "sklearn", "numpy", "jinja2", "markdown", "yaml"}
    course.write("index.ko.md", f"# 제목\n\n새 문장.\n\n{LESSON}")
    assert not imported() & {"matplotlib", "sklearn", "numpy"}
    site = course.root / "site"
    changed = {path.relative_to(site).as_posix() for path, time in times.items() if path.stat().st_mtime_ns != time}
    # The English page gains the notice that its translation is behind.
    assert changed - {".fourfold-files.json"} == {"ko/index.html", "en/index.html", "assets/search-ko.js"}


def test_where_there_is_no_fork(course):
    course.write("helper.py", "value = 111")
    course.alone(LESSON + "\n\n```python run\nimport helper\nprint(helper.value, {'a', 'b', 'c'}, '≈')\n```")
    forked = course.files()
    shutil.rmtree(course.root / store.FOLDER)
    spawn = {"FOURFOLD_START_METHOD": "spawn"}
    course.build(env=spawn)
    assert course.read("site/ko/index.html") == forked["ko/index.html"].decode()
    course.write("helper.py", "value = 1 / 0")
    assert course.run("build", env=spawn).stderr.startswith(
        "content/index.ko.md:13: this code raised ZeroDivisionError"
    )


def test_a_damaged_cache_is_harmless(course):
    course.page(LESSON)
    course.build()
    expected = snapshot(course.root / "site")
    entries = sorted(path for path in (course.root / store.FOLDER).iterdir() if path.name != ".gitignore")
    for at, path in enumerate(entries):
        data = path.read_bytes()
        path.write_bytes(
            [data[: len(data) // 2], data.replace(b"0.500", b"0.999"), entries[0].read_bytes(), b""][at % 4]
        )
    shutil.rmtree(course.root / "site")
    course.build()
    assert snapshot(course.root / "site") == expected


def test_the_cache_is_bounded(course, monkeypatch):
    monkeypatch.setattr(store, "MOST_SPARE_BYTES", 5 * store.LEAST_ENTRY_BYTES)
    sizes = []
    for number in range(20):
        assert text_of(course.rendered(f"word {number}")) == f"word {number}"
        course.runner.store.trim()
        sizes.append(len(list((course.root / store.FOLDER).iterdir())))
    assert sizes[-1] == sizes[10]


def edit(course, chance):
    """One random edit, of any kind."""
    content, number = course.root / "content", chance.randrange(1, 10)
    page = chance.choice(sorted(path for path in content.rglob("*.md") if not path.name.startswith("_")))
    text = page.read_text("utf-8")
    chapters = sorted(content.glob("*/*.ko.md"))

    def rename(name):
        old = chance.choice(chapters).name.split(".")[0]
        for path in content.glob(f"*/{old}.*.md"):
            path.replace(path.with_name(path.name.replace(old, name(old))))

    body = (
        "{{ s.f1 }} {{ t.recall }}\n\n{{ figure.matrix(t) }}\n\n```python run\nprint(open('../data.txt').read())\n```"
    )
    chance.choice(
        [
            lambda: page.write_text(f"{text}\nword {number}\n", "utf-8"),
            lambda: page.write_text(f"\n{text}\nF1 0.{number}\n", "utf-8"),
            lambda: page.write_text(text.replace("# ", f"# {number} ", 1), "utf-8"),
            lambda: page.write_text(f'{text}\n{{% include "_note.md" %}}\n\n![a](/a.png)\n', "utf-8"),
            lambda: len(chapters) > 1 and page.parent != content and page.unlink(),
            lambda: chapters and rename(lambda old: f"{number}-{old.split('-')[1]}"),
            lambda: chapters and rename(lambda old: f"{old}x"),
            lambda: course.page(body, name=f"1-part/{number}-page{number}"),
            lambda: course.write("scenarios/s.yaml", COUNTS.replace("tp: 2", f"tp: {number}")),
            lambda: course.write("scenarios/s.yaml", COUNTS.replace("tp: 2", f"tp: {number - 3}")),
            lambda: course.write("scenarios/t.csv", "y_true,y_pred\n1,0\n0,0\n" + "1,1\n" * number),
            lambda: course.write("scenarios/t.yaml", f"title: {{ko: 가{number}}}\nfile: t.csv"),
            lambda: course.write("data.txt", str(number)),
            lambda: course.page(*(WRITER.format(word) for word in (number, number % 2)), name=f"writer{number % 2}"),
            lambda: course.page(WRITER.format(number), name=f"writer{number % 2}"),
            lambda: course.write("log.txt", f"earlier {number}"),
            lambda: course.write("_note.md", f"note {number}"),
            lambda: course.write("a.png", str(number)),
            lambda: course.write("course.yaml", f"title: T{number}\ndigits: {number}"),
            lambda: course.write("../templates/strings/en.yaml", f"site: {{output: Out {number}}}"),
            lambda: course.write("../templates/html/figure.html", f"{number}{{{{ panels | join }}}}"),
            lambda: shutil.rmtree(course.root / "templates", ignore_errors=True),
        ]
    )()


@pytest.fixture(scope="module")
def other_runner(tmp_path_factory):
    (root := tmp_path_factory.mktemp("other").resolve() / "다른 곳").mkdir()
    with Runner(store.Store(root)) as runner:
        yield runner


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_after_random_edits_a_warm_build_equals_a_clean_one(seed, course, other_runner):
    def outcome(runner, suffix, out):
        try:
            built = pipeline.build(runner, TARGETS[suffix])
        except Failure as failure:
            return None, sorted(failure.problems)
        write_folder(built.files, out, root=out.parent, title=built.course.settings.title, kind="site")
        return snapshot(out), sorted(built.warnings)

    chance, warm, clean, other = random.Random(seed), course.runner, other_runner, other_runner.store.root
    for name, text in {"scenarios/t.yaml": "file: t.csv", "scenarios/t.csv": "y_true,y_pred\n1,1\n0,1\n"}.items():
        course.write(name, text)
    for name in ("data.txt", "_note.md", "a.png"):
        course.write(name, "0")
    course.page("{{ s.recall }}\n\n{{ figure.cards(s) }}")
    course.page("{{ t.f1 }}\n\n```python run\nprint({{ t.tp }}, open('../data.txt').read())\n```", name="1-part/1-one")
    built = wrote = 0
    for _ in range(30):
        edit(course, chance)
        suffix = chance.choice(["html", "html", "md"])
        for entry in other.iterdir():
            shutil.rmtree(entry)
        shutil.copytree(course.root, other, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "site*"))
        clean.store = store.Store(other, on_disk=False)
        if chance.random() < 0.5:  # as a new command would, with only the disk to go by
            warm.store = store.Store(course.root)
        result = outcome(warm, suffix, course.root / f"site-{suffix}")
        assert result == outcome(clean, suffix, other / "site")
        built += result[0] is not None
        wrote += any(name.endswith("out.txt") for name in result[0] or ())
    assert built >= 10 and wrote


def test_a_file_that_code_writes_is_published_fresh(course):
    course.alone("```python run\nopen('out.csv', 'w').write('tp={{ s.tp }}')\n```\n\n[data](out.csv)")
    for tp in (2, 3, 2):
        course.write("scenarios/s.yaml", COUNTS.replace("tp: 2", f"tp: {tp}"))
        assert course.files()["files/out.csv"] == f"tp={tp}".encode()


def test_files_read_by_threads_are_all_noticed(course):
    paths = [course.write(f"n{number}", "1" + " " * 100_000) for number in range(20)]
    code = "from concurrent.futures import ThreadPoolExecutor as Pool\n"
    code += "print('sum', sum(Pool(8).map(lambda n: int(open(f'n{n}').read()), range(20))))"
    for changed, path in enumerate(paths[:8]):
        assert f"sum {20 + changed}" in course.rendered(f"```python run\n{code}\n```")
        rewrite(path, "1", "2")
