"""Which edits make a translation stale, and what clears it."""

import random

import pytest
from harness import text_of
from translating import EN, KO, build, translate

NOTICE = "The translation of this section is incomplete or out of date."


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("낮추는", "높이는", "en.md:10: the paragraph at ko.md:10 has changed since this was translated"),
        ("## 결론", "## 반론", "en.md:8: the heading at ko.md:8 has changed since this was translated"),
        ("비쌉니다.", "비쌉니다.\n- 새 항목입니다.", "en.md:5: the list item at ko.md:6 has no translation"),
        ("봅니다.", "봅니다.\n\n새 문단입니다.", "en.md:3: the paragraph at ko.md:5 has no translation"),
        ("- 헛경보는 쌉니다.\n", "", "en.md:6: the source of this list item, which stood below ko.md:5, is gone"),
    ],
)
def test_a_changed_source_warns_until_it_is_accepted(locked, old, new, said):
    locked.page(KO.replace(old, new), EN)
    assert build(locked) == build(locked) == [said]
    assert locked.files()["en/index.html"].count(NOTICE.encode()) == 1
    assert "accepted" in translate(locked, "--accept").output
    assert build(locked) == [] and NOTICE.encode() not in locked.files()["en/index.html"]


def test_a_translation_that_is_deleted_warns_until_it_is_back_or_accepted(locked):
    shorter = EN.replace("\n- A false alarm is cheap.", "")
    said = ["en.md:5: the list item at ko.md:6 has no translation"]
    for english, warnings in ((shorter, said), (shorter, said), (EN, []), (shorter, said)):
        locked.page(KO, english)
        assert build(locked) == warnings
    assert "accepted" in translate(locked, "--accept").output
    assert build(locked) == build(locked) == []


def test_the_notice_is_on_the_section_and_an_edit_clears_it(locked):
    locked.page(KO.replace("낮추는", "높이는"), EN)
    for suffix in ("html", "md"):
        page = text_of(locked.files(suffix)[f"en/index.{suffix}"].decode())
        assert page.rindex("Verdict") < page.index(NOTICE) < page.index("So lower")
    assert "이 절의 번역" not in locked.files()["ko/index.html"].decode()
    locked.page(KO.replace("낮추는", "높이는"), EN.replace("lower", "raise"))
    assert build(locked) == []


@pytest.mark.parametrize(
    ("ko", "en"),
    [
        (KO, EN.replace("So lower", "Therefore lower")),
        (KO, EN.replace("So lower", "So.\n\nLower")),
        (KO, EN.replace("dear.\n- A", "dear, and a")),
        (KO, EN.replace(".\n\n- A", ". A").replace(".\n- A", ". A")),
        (KO, EN.replace("Look at recall first.\n\n- A", "- Look at recall first. A")),
        (KO.replace("먼저 봅니다", "먼저\n봅니다"), EN),
        (KO.replace("봅니다.", "봅니다. <!-- 메모 -->\n{% claim s.tp > 1 %}").replace("\n- ", "\n* "), EN),
        (KO.replace("- 놓치면 비쌉니다.\n- 헛경보는 쌉니다.", "- 헛경보는 쌉니다.\n- 놓치면 비쌉니다."), EN),
    ],
)
def test_edits_that_make_nothing_stale(locked, ko, en):
    locked.page(ko, en)
    assert build(locked) == build(locked) == []


def test_reworking_both_languages_at_once_is_quiet(locked):
    ko = KO.replace("그래서 문턱을", "앞선 말.\n\n## 새 절\n\n첫째 말.\n\n둘째 말.\n\n그래서 문턱을 더")
    en = EN.replace("So lower the threshold.", "So lower the threshold now.\n\n## New\n\nOne.\n\nTwo.\n\nThree.")
    locked.page(ko, en)
    assert build(locked) == []
    locked.page(ko.replace("둘째", "다른"), en)
    assert build(locked) == ["en.md:16: the paragraph at ko.md:16 has changed since this was translated"]


def test_one_paragraph_translated_as_two_is_cleared_by_either(course):
    course.page(
        "하나입니다. 그리고 둘입니다. 셋도 있습니다.\n\n끝 `a`",
        "Here is one. And here two.\n\nThere is a third too.\n\nEnd `a`",
    )
    assert build(course) == []
    course.page(
        "하나입니다. 그리고 둘입니다. 셋은 없습니다.\n\n끝 `a`",
        "Here is one. And here two.\n\nThere is a third too.\n\nEnd `a`",
    )
    assert len(build(course)) == 1
    course.page(
        "하나입니다. 그리고 둘입니다. 셋은 없습니다.\n\n끝 `a`",
        "Here is one. And here two.\n\nThere is no third.\n\nEnd `a`",
    )
    assert build(course) == []


@pytest.mark.parametrize("edited", [False, True])
def test_renaming_a_page_keeps_what_is_known_of_it(locked, edited):
    locked.page(KO.replace("낮추는", "높이는") if edited else KO, EN)
    for language in ("ko", "en"):
        (locked.root / f"content/index.{language}.md").rename(locked.root / f"content/07-other.{language}.md")
    assert len(build(locked)) == len(build(locked)) == edited
    assert "index]" not in locked.read("content/translations.lock")


def test_a_file_caught_while_it_is_saved_loses_nothing(locked):
    locked.page(KO.replace("낮추는", "높이는"), EN)
    locked.write("index.en.md", "")
    build(locked)
    locked.page(KO.replace("낮추는", "높이는"), EN)
    assert len(build(locked)) == 1


def test_a_copy_of_the_source_is_accepted_only_by_name(course):
    course.page(KO, KO)
    assert build(course) == ["en.md:3: this paragraph is still in the words of ko.md:3, as are 4 more below"]
    assert NOTICE.encode() in course.files()["en/index.html"]
    assert "nothing to accept" in translate(course, "--accept").output and len(build(course)) == 1
    assert translate(course, "--accept", "content/index.en.md").output.count("accepted") == 5
    assert build(course) == build(course) == []


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_warn_exactly_where_a_source_changed_and_its_translation_did_not(course, seed):
    chance = random.Random(seed)

    def sentence(korean):
        letters = [chr(0xAC00 + 28 * at) for at in range(200)] if korean else "bcdfghklmpqrstvwxz"
        return ["".join(chance.choices(letters, k=2 if korean else 6)) for _ in range(chance.randint(12, 18))]

    def edit(paragraph, language):
        paragraph[language][chance.randrange(12)] = sentence(language == "ko")[0]

    def warned():
        sides = [[one for one in page if one[language]] for language in ("ko", "en")]
        course.page(
            *(
                "\n\n".join(" ".join(one[language]) for one in side)
                for language, side in zip(("ko", "en"), sides, strict=True)
            )
        )
        said = build(course)
        expected = [f"ko.md:{3 + 2 * at} " for at, one in enumerate(sides[0]) if one["stale"]]
        gone = [f"en.md:{3 + 2 * at}: the source of" for at, one in enumerate(sides[1]) if not one["ko"]]
        return len(said) == len(expected + gone) and all(any(place in one for one in said) for place in expected + gone)

    page = [{"ko": sentence(True), "en": sentence(False), "stale": False} for _ in range(8)]
    assert warned()
    for _ in range(25):
        at = chance.randrange(len(page))
        one, step = (
            page[at],
            chance.choice(["source", "source", "translation", "translation", "both", "add", "add both", "remove"]),
        )
        # Paragraphs that each lack their other side could not be told apart next to one another.
        is_clear = all(near["ko"] and near["en"] for near in page[max(at - 1, 0) : at + 2])
        if step in ("source", "both") and one["ko"]:
            edit(one, "ko")
            one["stale"] = True
        if step in ("translation", "both"):
            if not one["ko"]:
                del page[at]
            elif one["en"]:
                edit(one, "en")
            one["en"], one["stale"] = one["en"] or sentence(False), False
        elif step.startswith("add") and is_clear:
            page.insert(
                at, {"ko": sentence(True), "en": step == "add both" and sentence(False), "stale": step == "add"}
            )
        elif step == "remove" and is_clear:
            one["ko"] = None
        assert warned(), step


@pytest.mark.parametrize("stays", [False, True], ids=["moved", "copied"])
def test_a_translation_that_goes_to_another_page_is_no_fresher_for_it(locked, stays):
    korean, english = (text.rpartition("\n")[2] for text in (KO, EN))
    if not stays:
        locked.page(KO.replace(korean, ""), EN.replace(english, ""))
    locked.page(f"{korean.replace('낮추는', '높이는')}\n\n## 맺음", f"{english}\n\n## Verdict", name="next")
    said = "content/next.en.md:3: the paragraph at content/next.ko.md:3 has changed since this was translated"
    assert build(locked) == build(locked) == [said]
    assert "accepted" in translate(locked, "--accept").output
    assert build(locked) == []


def test_two_sources_may_have_one_translation(locked):
    locked.page("그러니 기준을 내립시다.", EN.rpartition("\n")[2], name="next")
    assert build(locked) == []
