"""`fourfold translate`: the list of work, and `--start`."""

from harness import REPOSITORY
from translating import EN, KO, translate


def test_the_list_of_work_has_the_text_to_translate(locked):
    added = '\n\n## 새 절\n\n{% set m = s %}\n```python run\nprint("안녕")\n```\n\n값은 {{ m.tp }}입니다.'
    locked.page(KO.replace("먼저", "나중에") + added, EN)
    said = translate(locked).output
    assert "index.en.md:3: Bring this paragraph up to date." in said and "\n재현율을 나중에 봅니다.\n" in said
    assert "\n## 새 절\n\n```python same\n안녕 => \n```\n\n값은 {{ m.tp }}입니다." in said
    locked.page(KO, EN)
    assert translate(locked).output == "Every translation is up to date.\n"


def test_the_list_can_be_narrowed_to_one_language(locked):
    locked.write("../templates/strings/de.yaml", (REPOSITORY / "templates/strings/en.yaml").read_text("utf-8"))
    locked.write("course.yaml", "title: T\nlanguages: [ko, en, de]")
    locked.page(KO.replace("먼저", "나중에"), EN)
    assert "index.en.md" not in (said := translate(locked, "--language", "de").output) and "no 'de' translation" in said
    assert translate(locked, "--language", "en").output.endswith("\n1 thing to do.\n")


def test_start_keeps_a_long_tag_on_its_lines_and_offers_only_the_words_of_code(course):
    tag = '{{ choice("물음",\n  "가",\n  "나") }}'
    course.write(
        "index.ko.md", f'# 제목\n\n{tag}\n\n```python\nf"\\n{{a}}건 중 {{b}}건: {{c:.2f}}", f"{{d}} 평균, {{e}}"\n```\n'
    )
    translate(course, "--start", "index")
    assert (
        course.read("content/index.en.md")
        == f"# 제목\n\n{tag}\n\n```python same\n{{a}}건 중 {{b}}건 => \n평균 => \n```\n"
    )


def test_start_writes_the_words_and_no_logic(course):
    source = (
        '{% set m = s %}\n{% set names = ["가"] %}\n# 제목 {#top}\n\n<!-- 비밀 -->\n'
        "[값](index.ko.md#top)은 {{ m.tp }}{{ names[0] }}\n"
        "{% claim m.tp > 1 %}\n{% set x = 1 %}\n{{ x }}\n{% set x = 2 %}\n\n"
        "> ```python run\n> print({{ x }}, '합')  # 둘째 {{ x }}\n> ```\n"
    )
    course.write("index.ko.md", source)
    assert "index.en.md" in translate(course, "--start", "content/index.ko.md").output
    assert course.read("content/index.en.md") == (
        '{% set names = ["가"] %}\n# 제목 {#top}\n\n[값](index.en.md#top)은 {{ m.tp }}{{ names[0] }}\n'
        "{% set x = 1 %}\n{{ x }}\n{% set x = 2 %}\n\n> ```python same\n> 합 => \n> 둘째 {{ x }} => \n> ```\n"
    )
    assert [problem.warning for problem in course.problems()] == [True, True]
    assert "every translation already" in translate(course, "--start", "index").output
    assert translate(course, "--start", "indx.ko.md").exit_code == 1
