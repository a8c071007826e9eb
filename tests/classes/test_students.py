"""Every student has one row, under their name."""

import io
from pathlib import PurePath

import docx
import pytest

from argls.classes.enrolment import enrol
from argls.classes.essays import Choices, gather_class
from argls.classes.reporting import write_report
from argls.classes.reviewing import ClassFolder
from argls.classes.roster import named_students
from argls.classes.students import File, authors_of
from tests.classes.conftest import essay, gradebook, hand_in

OLD, NEW = essay("ann"), essay("ann", range(8))
TYPED = "".join(f"<p>{paragraph}</p>" for paragraph in essay("bob").split("\n\n"))
ATTEMPT = "Essay_1_{}_attempt_2026-03-0{}-10-00-00"


def word(text):
    document, stream = docx.Document(), io.BytesIO()
    for paragraph in text.strip().split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(stream)
    return stream.getvalue()


def receipt(student, typed="There is no student submission text data for this assignment."):
    return f"Name: {student}\nAssignment: Essay_1\n\nSubmission Field:\n{typed}\n\nComments:\nNone\n\nFiles:\n"


# Ann has two drafts, or a second file. Bob typed his essay in, where one can. Cy sent a photo.
PLATFORMS = {
    "canvas": (["leeann", "leebob", "leecy"], {
        "leeann_101_9001_Essay.txt": OLD,
        "leeann_LATE_101_9005_Essay-1.docx": word(NEW),
        "leebob_102_text.html": f"<html><body><h1>Essay: Bob Lee</h1><div>{TYPED}</div></body></html>",
        "leecy_103_9003_IMG_1.jpg": "x",
    }),
    "moodle": (["Ann Lee", "Bob Lee", "Cy Lee"], {
        "Ann Lee_11_assignsubmission_file/Essay.docx": word(NEW),
        "Ann Lee_11_assignsubmission_file/Works Cited.txt": essay("sources", range(12)),
        "Bob Lee_12_assignsubmission_onlinetext/onlinetext.html": TYPED,
        "Cy Lee_13_assignsubmission_file_photo.jpg": "x",
    }),
    "blackboard": (["Ann Lee", "Bob Lee", "Cy Lee"], {
        ATTEMPT.format("ann_lee", 1) + "_Z.txt": OLD,
        ATTEMPT.format("ann_lee", 1) + ".txt": receipt("Ann Lee (ann_lee)"),
        ATTEMPT.format("ann_lee", 2) + "_Essay.docx": word(NEW),
        ATTEMPT.format("ann_lee", 2) + ".txt": receipt("Ann Lee (ann_lee)"),
        ATTEMPT.format("bob_lee", 1) + ".txt": receipt("Bob Lee (bob_lee)", TYPED),
        ATTEMPT.format("cy", 1) + "_photo.jpg": "x",
        ATTEMPT.format("cy", 1) + ".txt": receipt("Cy Lee (cy)"),
    }),
    "brightspace": (["Ann Lee", "Bob Lee", "Cy Lee"], {
        "301-77 - Ann Lee - Sep 24, 2026 926 PM/Essay.txt": OLD,
        "301-77 - Ann Lee - Oct 1, 2026 1005 AM/Essay.docx": word(NEW),
        "302-77 - Bob Lee - Sep 24, 2026 926 PM - Essay.txt": essay("bob"),
        "303-77 - Cy Lee - Sep 24, 2026 926 PM/photo.jpg": "x",
        "index.html": "<p>Ann Lee, Bob Lee and Cy Lee have handed in files.</p>",
    }),
    "teams": (["Ann Lee", "Bob Lee", "Cy Lee"], {
        "Submitted files/Ann Lee/Essay/Version 2/Essay.txt": OLD,
        "Submitted files/Ann Lee/Essay/Version 10/Essay.docx": word(NEW),
        "Submitted files/Bob Lee/Essay/Version 2/Essay.txt": essay("bob"),
        "Submitted files/Cy Lee/Essay/Version 1/photo.jpg": "x",
        "Working files/Di Lee/Essay/Essay.txt": essay("di"),
    }),
    "classroom": (["Ann Lee", "Bob Lee", "Cy Lee"], {
        "Essay/Ann Lee - Uniforms.txt": OLD,
        "Essay/Ann Lee - Uniforms(1).docx": word(NEW),
        "Essay/Bob Lee - Uniforms.txt": essay("bob"),
        "Essay/Cy Lee - Uniforms.jpg": "x",
    }),
}  # fmt: skip


def ignore(*_):
    pass


def students_in(root):
    return enrol(root, gather_class(root, Choices(), print, [])).students


def names(roster, **folders):
    drafts = [(label, students_in(root)) for label, root in folders.items()]
    return [list(students) for students in named_students(drafts, roster)]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_from_a_platforms_archive_to_the_gradebook(platform, tmp_path):
    students, files = PLATFORMS[platform]
    archive, out = hand_in(tmp_path / "download.zip", files), tmp_path / "out"
    assert write_report([archive], out, None, Choices(), print, ignore)[1] == []
    ann, bob, cy = rows = gradebook(out)
    assert [row["student"] for row in rows] == students
    assert ann["file"].endswith(".docx") and int(ann["words"]) == len(NEW.split())
    assert "also handed in" in ann["note"] and "not read" in cy["note"]
    assert bob["thesis"] == "1" and int(bob["words"]) == len(essay("bob").split())
    index = (out / "index.html").read_text("utf-8")
    assert all(f">{name}<" in index for name in students)


def test_the_class_view_and_the_gradebook_agree_on_odd_files(tmp_path):
    files = {
        "ann/Essay.txt": OLD,
        "ann/Sources.txt": essay("sources"),
        "bob/Essay.txt": "",
        "cy/IMG_1.jpg": "x",
        "di/Essay.txt": essay("di"),
    }
    folder, out = hand_in(tmp_path / "class", files), tmp_path / "class/argls-class"
    hand_in(folder / "download.zip", files | {"ed/Essay.txt": essay("ed")})
    listing = ClassFolder(folder, out, Choices()).open(print, ignore)
    write_report([folder], out / "report", None, Choices(), print, ignore)
    in_view = [row["student"] for row in listing["essays"] + listing["skipped"] if "student" in row]
    in_book = [row["student"] for row in gradebook(out / "report")]
    assert sorted(in_view) == in_book == ["ann", "bob", "cy", "di", "ed"]
    assert [other["name"] for other in listing["essays"][0]["others"]] == ["ann/Sources.txt"]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["A b_1_assignsubmission_file_/x.docx", "A b_2_assignsubmission_file_/x.docx"], ["A b", "A b"]),
        (["Participant_7_assignsubmission_file_x.docx"], ["Participant 7"]),
        (["anon_Ab3xQ_9001_x.docx", "LATE_anon_Zz9yR_9002_x.docx", "group1_55_9003_x.docx"], ["anon_Ab3xQ", "anon_Zz9yR", "group1"]),
        (["ann_2026_0302_essay.docx", "bob_2026_0302_essay.docx"], ["ann", "bob"]),
        (["unit_101_2026_ann.docx", "unit_101_2026_bob.docx"], ["unit_101_2026_ann", "unit_101_2026_bob"]),
        ([ATTEMPT.format(user, 1) + "_x.docx" for user in ("ann_lee", "bob_lee")], ["ann_lee", "bob_lee"]),
        (["Ann/Essay/Version 2/x.docx", "Bob/Essay/Version 2/x.docx"], ["Ann", "Bob"]),
        (["s01 (1).docx", "s02-v2.docx", "Finality.docx", "draft.docx"], ["s01", "s02", "Finality", "draft"]),
        (["Ann 1st draft.docx", "Copy of Bob.docx", "CyDraft2.docx", "Di - Copy.docx"], ["Ann", "Bob", "Cy", "Di"]),
        (["Untitled document.docx", "Untitled document (1).docx"], ["Untitled document", "Untitled document (1)"]),
        (["Library Essay.docx", "Library_Essay.docx", "library essay.pdf.docx"], ["Library Essay", "Library_Essay", "library essay.pdf"]),
        (["a.docx", "b.docx", "late/c.docx"], ["a", "b", "c"]),
        (["Pupil A - Essay draft.docx", "Pupil B - Final essay.docx"], ["Pupil A", "Pupil B"]),
        (["Uniforms - Ann.docx", "Uniforms - Bob.docx"], ["Uniforms - Ann", "Uniforms - Bob"]),
        (["all/a/essay.docx", "all/b/essay.docx"], ["a", "b"]),
        (["p1/a.docx", "p1/b.docx", "p2/a.docx", "p2/c.docx"], ["a", "b", "a", "c"]),
    ],
)  # fmt: skip
def test_each_of_these_is_another_students(files, students):
    authors = authors_of([File(PurePath(name)) for name in files])
    assert [author.name for author in authors] == students
    assert len({author.key for author in authors}) == len(files)


def test_drafts_are_paired_by_name_but_never_on_a_name_that_says_nothing(tmp_path):
    first = ["Ann 1st draft", "Bob", "CyDraft1", "Di_Lee essay", "Untitled document"]
    second = ["ann final", "Copy of Bob", "CyDraft2", "Di Lee", "Untitled document"]
    one, two = (
        hand_in(
            tmp_path / label, {f"{stem}.txt": essay(n, range(size)) for n, stem in enumerate(stems)}
        )
        for label, stems, size in (("one", first, 5), ("two", second, 6))
    )
    paired = ["Ann", "Bob", "Cy", "Di_Lee essay"]
    assert names(None, one=one, two=two) == [
        [*paired, "Untitled document"],
        [*paired, "Untitled document (two)"],
    ]


def test_like_names_and_namesakes_are_told_apart(tmp_path):
    files = ["Library Essay.txt", "Library_Essay.txt", "Uniforms.txt", "Uniforms (1).txt"]
    files += [f"Sam Lee_{number}_assignsubmission_file_x.txt" for number in (1, 2)]
    folder = hand_in(tmp_path / "class", {name: essay(name) for name in files})
    assert names(None, one=folder) == [
        ["Library Essay", "Library_Essay (2)", "Sam Lee (1)", "Sam Lee (2)", "Uniforms", "Uniforms (1)"]
    ]  # fmt: skip


def test_a_roster_that_excel_saved_keeps_every_name_and_the_teachers_choice(tmp_path):
    stems = ["007", "Łukasz", "Zoë", "李明", "王芳"]
    one = hand_in(tmp_path / "1", {f"{stem}.txt": essay(stem) for stem in [*stems, "ann"]})
    two = hand_in(
        tmp_path / "2", {f"{stem}.txt": essay(stem, range(9)) for stem in [*stems, "sleep"]}
    )
    roster = tmp_path / "roster.csv"
    before, _ = names(roster, one=one, two=two)
    saved = roster.read_text("utf-8-sig").replace('"sleep"', "ann").replace('"007"', "7")
    roster.write_bytes(saved.replace('"', "").replace(",", ";").encode("cp1252", "replace"))
    assert names(roster, one=one, two=two) == [before, before] and set(stems) < set(before)


def test_a_roster_keeps_the_teachers_own_columns_and_may_give_a_student_two_files(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("File,Note,Student,Draft\na.txt,late,x,one\nb.txt,,x,one\n")
    one = hand_in(tmp_path / "one", {"a.txt": essay(1), "b.txt": essay(2)})
    assert names(roster, one=one, two=hand_in(tmp_path / "two", {"x.txt": essay(3)})) == [
        ["x"],
        ["x"],
    ]
    assert roster.read_text("utf-8-sig").splitlines()[1:] == [
        '"x","one","a.txt","late"',
        '"x","one","b.txt",""',
        '"x","two","x.txt"',
    ]
