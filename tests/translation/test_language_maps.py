"""Texts that are given for each language in one place, in YAML and in pages."""

import pytest
from harness import COUNTS, REPOSITORY
from translating import build, translate

LABELS = "labels:\n  1: {ko: 지연, en: late}\n  0: {ko: 정시, en: on time}\npositive: 1\n" + COUNTS
NESTED = '{% set m = scenario([1, 0], [1, 0], labels={1: {"ko": "가", "en": "a"}, 0: {"ko": "나", "en": "b"}},\n'


@pytest.fixture
def paged(course):
    course.page("글입니다.", "Words.")
    return course


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("course.yaml", "title: {ko: 지연, en: late}", 1),
        ("course.yaml", "Title:\n  KO: 지연\n  EN: >\n    late\n", 3),
        ("scenarios/s.yaml", LABELS, 2),
        ("scenarios/s.yaml", "title: &a {ko: 지연, en: late}\nlabels: [{1: *a}, 0]\n" + COUNTS, 1),
        ("index.ko.md", "# 제목\n\n{% set t = {'ko': '지연',\n  'en': 'late',} %}\n글입니다.", 4),
        ("index.ko.md", "# 제목\n\n" + NESTED + 'title={"ko": "{지연, " ~ 1, "en": "late}"}) %}\n글입니다.', 4),
        ("index.ko.md", '# 제목\n\n{% set t = dict(ko="지연 (가)",\n  en = "late") %}\n글입니다.', 4),
        ("_inner.txt", '\n{% set t = {"ko": ["지연", "가"], "en": ["late", "a"]} %}', 2),
    ],
)
def test_a_changed_source_text_warns_until_it_is_translated_or_accepted(paged, name, text, line):
    if name == "_inner.txt":
        paged.page('{% import "_outer.md" as outer %}\n글입니다.', "Words.")
        paged.write("_outer.md", '{% from "_inner.txt" import t %}')
    paged.write(name, text)
    assert build(paged) == []
    paged.write(name, text.replace("지연", "늦음"))
    (warning,) = paged.problems()
    assert str(warning.place) == f"content/{name}:{line}" and "늦음" in warning.message and "late" in warning.message
    assert len(build(paged)) == len(build(paged)) == 1
    paged.write(name, text.replace("지연", "늦음").replace("late", "overdue"))
    assert build(paged) == []
    paged.write(name, text.replace("late", "overdue"))
    assert len(build(paged)) == 1
    assert translate(paged, "--accept", f"content/{name}").output.count("accepted") == 1
    assert build(paged) == []


@pytest.mark.parametrize(
    ("edited", "warnings"),
    [
        (LABELS.replace("late", "overdue"), 0),
        (LABELS.replace("{ko: 지연, en: late}", "\n    en: 'late'\n    ko: \"지연\""), 0),
        ("title: {ko: 배송, en: late}\n" + LABELS.replace("tp: 2", "tp: 3"), 0),
        (LABELS.replace("1: {", "_").replace("0: {", "1: {").replace("_", "0: {"), 0),
        (LABELS.replace("지연", "_").replace("정시", "지연").replace("_", "정시"), 2),
    ],
)
def test_only_a_text_that_has_lost_its_source_is_stale(paged, edited, warnings):
    paged.write("scenarios/s.yaml", LABELS)
    build(paged)
    paged.write("scenarios/s.yaml", edited)
    assert len(build(paged)) == warnings


def test_a_stale_text_outlasts_renaming_and_a_file_caught_while_it_is_saved(paged):
    path = paged.write("scenarios/s.yaml", LABELS)
    build(paged)
    path.write_text("")
    translate(paged, "--accept")
    path.unlink()
    paged.write("scenarios/renamed.yaml", LABELS.replace("지연", "늦음"))
    assert len(build(paged)) == len(build(paged)) == 1
    assert "/s.yaml" not in paged.read("content/translations.lock")


def test_a_lock_without_such_entries_takes_the_texts_as_current(paged):
    build(paged)
    before = paged.read("content/translations.lock")
    paged.write("scenarios/s.yaml", LABELS)
    assert build(paged) == []
    after = paged.read("content/translations.lock")
    assert "[ko en /content/scenarios/s.yaml]" in after and set(before.splitlines()) < set(after.splitlines())


def test_a_copy_in_the_translation_follows_the_source_page(course):
    tag = '{{ table.metrics(scenario([1, 0], [1, 0], title={"ko": "지연", "en": "late"}), s) }}'
    course.page(tag)
    assert build(course) == []
    course.page(tag.replace("지연", "늦음").replace("late", "overdue"), tag)
    assert build(course) == ['en.md:3: the source of the \'en\' text "late" has changed, and is now "늦음" at ko.md:3']
    course.page(tag.replace("지연", "늦음").replace("late", "overdue"), tag.replace("late", "overdue"))
    assert build(course) == []


def test_classes_that_are_languages_and_maps_that_are_only_shown_are_no_texts(course):
    scenario = "labels: {ko: 한국어, en: 영어}\nmatrix: [[3, 1], [1, 3]]\npositive: ko"
    page = (
        '{% set labels = {"ko": "한국어", "en": "영어"} %}\n<!-- {{ {"ko": "한국어", "en": "a"} }} -->\n'
        '{% set sizes = {"ko": 1, "en": 2} %}\n글입니다.'
    )
    for old, new in (("", ""), ("한국어", "우리말"), ('"ko": 1', '"ko": 3')):
        course.write("scenarios/s.yaml", scenario.replace(old, new))
        course.page(page.replace(old, new), "Words.")
        assert build(course) == []


def test_the_work_is_listed_and_accepted_by_language(paged):
    paged.write("../templates/strings/de.yaml", (REPOSITORY / "templates/strings/en.yaml").read_text("utf-8"))
    paged.write("index.de.md", "# Titel\n\nWorte.")
    settings, draft = (
        "languages: [ko, en, de]\ntitle: {ko: 지연, en: late, de: spät}",
        '{{ {"ko": "가", "de": "a"}.de }}',
    )
    for word in ("가", "나"):
        paged.write("course.yaml", settings.replace("지연", word))
        paged.write("_draft.ko.md", draft.replace("가", word))
        said = build(paged)
    assert len(said) == 2  # a draft's work is only listed
    listed = translate(paged, "--language", "en").output
    assert listed.endswith(
        "course.yaml:2: Bring this 'en' text up to date.\n--- the source, from line 2 of content/course.yaml\n나\n"
        "--- the translation now\nlate\n\n1 thing to do.\n"
    )
    assert translate(paged, "--accept", "--language", "en").output.count("accepted") == 1
    assert translate(paged).output.endswith("2 things to do.\n")
    assert translate(paged, "--accept").output.count("accepted") == 2
    assert translate(paged).output == "Every translation is up to date.\n"
