"""Words that students share never make one student, or one assignment, of two."""

import pytest

from argls.annotations.following import reassigned
from argls.classes.unplaced import displacement_notes
from tests.classes.conftest import essay, hand_in

PASSAGE = essay("set passage", range(3))
WORKSHEET = essay("worksheet", range(9))
OTHERS = {"cy.txt": essay("cy"), "di.txt": essay("di"), "ed.txt": essay("ed")}


def commented_texts(teacher, root):
    imports = teacher.open(root).imports.values()
    return [path.read_text() for path in imports if teacher.comments(path)]


@pytest.mark.parametrize("again", ["submissions.zip", "submissions (1).zip"])
def test_the_next_assignment_on_the_same_worksheet_starts_afresh(again, teacher, tmp_path):
    def download(name, topic, paragraphs=range(6)):
        files = {f"{x}/Essay.txt": WORKSHEET + essay(topic + x, paragraphs) for x in "abcd"}
        return hand_in(tmp_path / name, files)

    teacher.comment(teacher.open(download("submissions.zip", "uniforms")).imports["a"], "See me.")
    assert teacher.all_comments(download(again, "uniforms", range(1, 7)))["a"] == ["See me."]
    assert commented_texts(teacher, download(again, "phones")) == []


def test_the_next_assignment_of_an_only_student_starts_afresh(teacher, tmp_path):
    folder = hand_in(tmp_path / "class", {"ann.txt": essay("uniforms")})
    teacher.comment(teacher.open(folder).imports["ann"], "See me.")
    opened = teacher.open(hand_in(folder, {"ann.txt": essay("phones")}))
    assert teacher.comments(opened.imports["ann"]) == []
    assert any(displacement_notes(opened.entered, "default"))


@pytest.mark.parametrize("stem", ["Untitled document", "Uniforms"])
@pytest.mark.parametrize("bob_was_there", [False, True])
def test_a_comment_stays_with_its_file_when_a_download_numbers_afresh(
    stem, bob_was_there, teacher, tmp_path
):
    ann, bob = PASSAGE + essay("ann"), PASSAGE + essay("bob")
    first = OTHERS | {f"{stem}.txt": ann} | ({f"{stem}(1).txt": bob} if bob_was_there else {})
    teacher.comment(teacher.open(hand_in(tmp_path / "a.zip", first)).imports[stem], "See me.")
    second = OTHERS | {f"{stem}.txt": bob, f"{stem}(1).txt": ann}
    assert commented_texts(teacher, hand_in(tmp_path / "a (1).zip", second)) == [ann]


def test_a_nameless_file_is_the_next_draft_only_if_no_other_may_be(teacher, tmp_path):
    name, folder = "Untitled document", tmp_path / "class"
    teacher.comment(
        teacher.open(hand_in(folder, OTHERS | {f"{name}.txt": essay(1)})).imports[name], "See me."
    )
    hand_in(folder, {f"{name}.txt": (second := essay(1, range(7)))})
    assert commented_texts(teacher, folder) == [second]
    hand_in(folder, {f"{name}.txt": essay(1, range(8)), f"{name}(1).txt": essay(1, range(9))})
    assert commented_texts(teacher, folder) == []
    assert [item.text for _, item in teacher.open(folder).absent] == ["See me."]


@pytest.mark.parametrize(
    ("names", "others"),
    [
        (["Uniforms", "Uniforms(1)"], ["cy", "di"]),
        (["Copy of Worksheet", *(f"Copy of Worksheet({n})" for n in range(1, 5))], []),
    ],
)
def test_students_who_fill_in_one_worksheet_are_not_one(names, others, teacher, tmp_path):
    files = {f"{name}.txt": WORKSHEET + essay(name) for name in names + others}
    assert len(teacher.open(hand_in(tmp_path / "class", files)).imports) == len(files)


@pytest.mark.parametrize(
    "names",
    [
        ["Uniforms/Untitled document", "Uniforms/Untitled document(1)"],
        ["Period 1/Essay", "Period 1/Essay (1)", "Period 2/Essay"],
        ["ann/Essay", "bob/Essay", "Late work/cy", "Late work/di"],
    ],
)
def test_a_folder_of_several_students_is_not_one_student(names, teacher, tmp_path):
    archive = hand_in(tmp_path / "all.zip", {f"{name}.txt": essay(name) for name in names})
    assert len(teacher.open(archive).entered.students) == len(names)


def test_a_students_folder_opened_by_itself_is_no_others_after_a_rename(teacher, tmp_path):
    folder = hand_in(tmp_path / "class", {"ann/essay.txt": essay(1), "bob/essay.txt": essay(1)})
    teacher.comment(teacher.open(folder / "ann").imports["essay"], "See me.")
    moved = folder.rename(tmp_path / "moved")
    assert teacher.all_comments(moved / "bob") == {"essay": []}
    assert teacher.all_comments(moved / "ann") == {"essay": ["See me."]}


@pytest.mark.parametrize("layout", ["{}.txt", "{}/Essay.txt"])
def test_a_comment_on_a_misfiled_essay_is_listed_once_the_files_are_put_right(
    layout, teacher, tmp_path
):
    def filed(**texts):
        return hand_in(tmp_path / "class", {layout.format(n): t for n, t in texts.items()})

    folder = filed(ann=essay("bob"), bob=essay("ann"), cy=essay("cy"), di=essay("di"))
    teacher.comment(teacher.open(folder).imports["ann"], "For Bob.")
    assert commented_texts(teacher, filed(ann=essay("ann"), bob=essay("bob"))) == []
    assert [item.text for _, item in teacher.open(folder).absent] == ["For Bob."]


@pytest.mark.parametrize("worksheet", ["", WORKSHEET], ids=["plain", "worksheet"])
@pytest.mark.parametrize("seen_gone", [False, True])
def test_another_essay_under_a_withdrawn_ones_name_gets_none_of_its_comments(
    worksheet, seen_gone, teacher, tmp_path
):
    files = {name: worksheet + text for name, text in (OTHERS | {"ann.txt": essay(1)}).items()}
    folder = hand_in(tmp_path / "class", files)
    teacher.comment(old := teacher.open(folder).imports["ann"], "See me.")
    if seen_gone:
        (folder / "ann.txt").unlink()
        teacher.open(folder)
    for paragraphs in (range(6), range(7)):
        hand_in(folder, {"ann.txt": worksheet + essay("another Ann", paragraphs)})
        assert commented_texts(teacher, folder) == teacher.comments(folder / "ann.txt") == []
        assert [(name, item.text) for name, item in teacher.open(folder).absent] == [
            ("ann", "See me.")
        ]
    reassigned(teacher.store, old, folder / "ann.txt")
    assert teacher.all_comments(folder)["ann"] == ["See me."] and not teacher.open(folder).absent


@pytest.mark.parametrize("name", ["ann/Essay.txt", "ann_101_9001_Essay.txt"])
def test_a_new_essay_is_the_next_draft_where_a_folder_or_a_platform_names_its_student(
    name, teacher, tmp_path
):
    others = {
        name.replace("ann", x).replace("01", f"0{n}"): essay(x) for n, x in enumerate("bcd", 2)
    }
    folder = hand_in(tmp_path / "class", others | {name: essay(1)})
    teacher.comment(teacher.open(folder).imports["ann"], "Start again.")
    assert teacher.all_comments(hand_in(folder, {name: essay(2)}))["ann"] == ["Start again."]
