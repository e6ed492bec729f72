"""`grade`, and the files that course systems export."""

import csv
import io
from datetime import datetime
from urllib.parse import urlencode

import pytest
from openpyxl import Workbook

from ensemble_playground import Refusal, compare, grade
from ensemble_playground.cli import main
from ensemble_playground.homework.links import mark_of
from ensemble_playground.homework.submissions import read_submissions

# On these data no student starts with it met, and a depth of 1 meets it for all.
HOMEWORK = "http://host/?panels=tree,tree&n=100&goal=p2.train>p1.train&lock=leaf_size&tasks=left-out"
START = "v=1&n=100&panels=tree,tree"


def handed_in(student, work=";p2.depth=1/left-out;size=3", mark=None, **terms):
    terms = {"goal": "p2.train>p1.train", "lock": "leaf_size", "tasks": "left-out", "start": START} | terms
    ending = {"student": student, "work": f"{work}/{mark or mark_of(student)}"}
    return f"http://host/?{urlencode({'v': 1} | terms | ending)}"


def csv_of(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


@pytest.fixture
def graded(tmp_path):
    def run(link, rows, **options):
        (tmp_path / "class.csv").write_text(csv_of([["id", "link"], *rows]), "utf-8")
        return grade(link, tmp_path / "class.csv", **options)

    return run


def test_each_row_is_graded_under_its_own_id_and_the_assignments_terms(graded):
    cases = {
        "ann": (handed_in("Ann "), "yes", ""),
        "007": (handed_in("7"), "yes", ""),
        "idle": (handed_in("idle", "/left-out;size=3"), "no", ""),
        "copier": (handed_in("ann"), "review", "another student, ann"),
        "typo": (handed_in("tpyo"), "review", "tpyo, which is nobody’s"),
        "restarter": (handed_in("restarter", start=f"{START}&noise=0.1&view=curve"), "review", "in: noise."),
        "renamer": (handed_in("renamer", mark=mark_of("ann")), "review", "id was changed"),
        "unlocker": (
            handed_in("unlocker", ";p2.leaf_size=20/left-out;size=3", lock=""),
            "no",
            "p2.leaf_size=20",
        ),
        "regoaler": (handed_in("regoaler", "/left-out;size=3", goal="p1.train<1"), "no", "in: goal"),
        "easer": (handed_in("easer", ";p2.depth=1;noise=0.1/left-out;size=3"), "review", "noise=0.1"),
        "smuggler": (handed_in("smuggler", ";p2.depth=1;student=ann/left-out;size=3"), "yes", ""),
        "cut": (handed_in("cut")[:-16], "no", "cut short"),
        "broken": (handed_in("broken", ";depth=many/left-out;size=3"), "no", "“many”"),
        "handout": (HOMEWORK, "no", "no id"),
        "=1+1": ("see you @ 5", "no", "holds no link"),
        "absent": ("", "no", "Nothing was handed in"),
        "x" * 99: (handed_in("ann"), "no", "student"),
    }
    grades = graded(HOMEWORK, [(student, link) for student, (link, _, _) in cases.items()])
    assert [(row["id"], row["met"]) for row in grades] == [(name, met) for name, (_, met, _) in cases.items()]
    for row, (_, _, problem) in zip(grades, cases.values(), strict=True):
        assert problem in row["problem"] if problem else not row["problem"], row
    rows = {row["id"]: row for row in grades}
    for listed, drew in {
        "ann": "ann",
        "007": "7",
        "copier": "copier",
        "typo": "tpyo",
        "restarter": "restarter",
        "easer": "easer",
        "smuggler": "smuggler",
    }.items():
        stump = compare(f"?panels=tree&n=100&depth=1&student={drew}", grids=False)["panels"][0]["error"][
            "train"
        ]
        assert rows[listed]["2.1 p2.train > p1.train"] == f"yes: {stump:.1%} > 0.0%"
    assert rows["ann"]["1.1 bootstrap.left_out < 0.3"] == f"yes: {(2 / 3) ** 3:.5g} < 0.3"
    assert grades.csv().startswith("\ufeffid,met,")
    assert "\n'=1+1,no," in grades.csv()
    again = graded(HOMEWORK, [("easer", rows["easer"]["link"])])
    assert (again[0]["met"], again[0]["problem"]) == ("yes", "")


def test_a_lessons_own_link_is_graded_on_the_data_that_key_gives(graded):
    screen = "?v=1&panels=bagging,bagging,bagging&p2.sampling=subsample&p3.sampling=disjoint&p3.trees=51"
    solved = f"{screen}&lesson=replacement&stage=4&homework=true&p2.sample_share=0.2&student="
    fair, unlucky = graded(
        "?lesson=replacement&homework=true", [(name, solved + name) for name in ("s2", "s0")]
    )
    assert (fair["met"], fair["problem"], unlucky["met"]) == ("yes", "", "review")
    assert "may not be solvable" in unlucky["problem"]


def test_a_teachers_solution_settles_what_the_search_could_not(graded):
    link = "?panels=bagging&n=20&goal=p1.size>=437,p1.size<=437&free=trees"
    rows = [("ann", f"{link}&trees=3&student=ann")]
    assert [graded(link, rows, solution=each)[0]["met"] for each in ("", "trees=437")] == ["review", "no"]


def test_commands_that_know_nothing_of_tasks_say_so(capsys, tmp_path):
    assert main(["publish", HOMEWORK, "-o", str(tmp_path / "page.html")]) == 2
    assert "needs a server" in capsys.readouterr().err
    assert main(["key", HOMEWORK, "--ids", "ann"]) == 2
    assert "use grade" in capsys.readouterr().err


def test_the_command_takes_own_lessons_models_and_data(tmp_path, capsys, client):
    drawing = client.get("api/drawing?n=80").json()["table"]
    data = client.post("api/datasets", json=drawing).json()["id"]
    (tmp_path / "data.json").write_bytes(client.get(f"api/export/experiment.json?data={data}").content)
    (tmp_path / "mine.py").write_text(
        "from sklearn.dummy import DummyClassifier\nMODELS = {'dull': DummyClassifier()}"
    )
    (tmp_path / "own.toml").write_text(
        'order = 1\ntitle = "T"\nlink = "?panels=dull,stump&n=50"\n'
        'predict = { text = "?", options = ["a", "b"], answer = 1 }\n'
        'reveal = { text = "!", claim = ["true"] }\n'
        'explore = { control = "trees", text = ".", explanation = "." }\n'
        'challenge = { text = ".", goal = ["settings.trees == 2"], solution = "trees=2" }'
    )
    terms = {"tasks": "own", "goal": "p2.train>0,p2.train<p1.train", "lock": ""}
    link = f"?data={data}&panels=dull,tree&{urlencode(terms)}"
    answer = handed_in("ann", ";depth=1/own;trees=2", start=f"data={data}&panels=dull,tree", **terms)
    (tmp_path / "class.csv").write_text(f"id,link\nann,{answer}")
    command = ["grade", link, tmp_path / "class.csv", "--lessons", tmp_path, "--models", tmp_path / "mine.py"]
    assert main(list(map(str, command))) == 2
    assert "dataset" in capsys.readouterr().err
    assert main(list(map(str, [*command, "--data", tmp_path / "data.json"]))) == 0
    printed = capsys.readouterr()
    assert printed.out.splitlines()[1].startswith("ann,yes,2,")
    assert "Graded 1 of 1" in printed.err


def workbook_of(rows):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


A, B, OLD = handed_in("007"), handed_in("bo"), handed_in("007", "/left-out")
IN_HTML = '<p>Here: <a href="{0}">{0:.60}…</a>&nbsp;Thanks!</p>'
EXPORTS = {
    "bare": f"007,{A}\nbo,{B}\ncy,".encode(),
    "titled": f"Week 3\n\nid;link\n007;{A}\nbo;{B}\ncy;-".encode("cp1252"),
    "workbook": workbook_of(
        [
            ["Id", "Completion time", "Student number", "Your link"],
            [1, datetime(2027, 2, 1, 9), "007", A],
            [2, datetime(2027, 1, 2, 9), "007", OLD],
            [3, datetime(2027, 1, 2, 9), "bo", B],
            [4, None, "cy", None],
        ]
    ),
    "canvas quiz": csv_of(
        [
            [
                "name",
                "id",
                "sis_id",
                "section",
                "submitted",
                "attempt",
                f"12: Open {HOMEWORK}",
                "1.0",
                "score",
            ],
            ["Cy", 913, "cy", "A", "", "", "", "", ""],
            [
                "Ann, Jr.",
                911,
                "007",
                "A",
                "2027-01-04 18:00:00 UTC",
                2,
                IN_HTML.format(A.replace("&", "&amp;")),
                0,
                0,
            ],
            ["Ann, Jr.", 911, "007", "A", "2027-01-03 18:00:00 UTC", 1, OLD, 0, 0],
            ["Bo", 912, "bo", "A", "2027-01-03 18:00:00 UTC", 1, f"Mine is ({B}).\nThanks", 0, 0],
        ]
    ).encode(),
    "canvas grades": csv_of(
        [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Notes"],
            ["    Points Possible", "", "", "", "", "(read only)"],
            ["Ann", 911, "007", "ann@uni.edu", "A", A],
            ["Bo", 912, "BO", "b@uni.edu", "A", B],
            ["Cy", 913, "cy", "c@uni.edu", "A", ""],
        ]
    ).encode("utf-8-sig"),
    "moodle": csv_of(
        [
            ["Surname", "ID number", "Email address", "Started on", "Completed", "Response 1"],
            ["A", "007", "a@uni.edu", "", "4 January 2027  6:30 PM", A.replace("&", "&amp;amp;")],
            ["A", "007", "a@uni.edu", "", "4 January 2027  9:30 AM", OLD],
            ["B", "bo", "b@uni.edu", "", "4 January 2027  9:30 AM", B],
            ["C", "cy", "c@uni.edu", "", "-", "-"],
            ["Overall average", "", "", "", "", ""],
        ]
    ).encode(),
    "blackboard": csv_of(
        [
            ["Username", "Last Name", "Question ID", "Question", "Answer", "Possible Points"],
            ["007", "A", "Question ID 1", f"<p>Open {HOMEWORK}</p>", f"<p>{A}</p>", 10],
            ["007", "A", "Question ID 2", "Why?", "Because", 10],
            ["bo", "B", "Question ID 1", f"<p>Open {HOMEWORK}</p>", f"<div>{B}<br/></div>", 10],
            ["cy", "C", "Question ID 1", f"<p>Open {HOMEWORK}</p>", "<Unanswered>", 10],
        ],
        delimiter="\t",
    ).encode("utf-16"),
    "google forms": csv_of(
        [
            ["时间戳记", "学号", "作业链接"],
            ["2027/01/03 6:30:00 PM GMT+8", "'007", OLD],
            ["2027/01/04 6:30:00 PM GMT+8", "bo", f"老师好，这是我的作业链接：{B}，谢谢老师。"],
            ["2027/01/04 6:31:00 PM GMT+8", '="007"', A],
            ["2027/01/04 6:32:00 PM GMT+8", "cy", "还没有做完，明天再交"],
        ]
    ).encode("gbk"),
    "microsoft forms": csv_of(
        [
            ["Id", "Start time", "Completion time", "Email", "Student number", "Your link"],
            [1, "1/2/27 9:00:00", "1/2/27 9:01:00", "anonymous", "007", OLD],
            [2, "2/1/27 9:00:00", "2/1/27 9:01:00", "anonymous", "007", A],
            [
                3,
                "",
                "2/1/27 9:01:00",
                "anonymous",
                "bo",
                f"https://safelinks.example/?{urlencode({'url': B, 'data': 5})}",
            ],
            [4, "", "2/1/27 9:01:00", "anonymous", "cy", ""],
        ],
        delimiter=";",
    ).encode(),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_ids_and_links_are_read_as_course_systems_export_them(name):
    found, _ = read_submissions(EXPORTS[name])
    links = {"007": A.removeprefix("http://host/"), "bo": B.removeprefix("http://host/"), "cy": ""}
    assert sorted((each.student.lower(), each.link) for each in found) == list(links.items())


def test_a_link_with_commas_needs_no_quotes_and_a_stray_quote_spoils_one_line():
    link = "?v=1&panels=tree,bagging,forest&student=ann"
    found, _ = read_submissions(f'id,link\nbo,"oops\nann,{link}\ncy,{link}\n'.encode())
    assert [(each.student, each.link) for each in found] == [("bo", ""), ("ann", link), ("cy", link)]


def test_columns_that_are_ambiguous_are_offered_and_can_be_chosen():
    content = csv_of([["ID", "Login", "Q1", "Q2"], [1, "x", A, B], [2, "y", B, A]]).encode()
    with pytest.raises(Refusal, match="--link-column: #3 “Q1”, #4 “Q2”"):
        read_submissions(content)
    with pytest.raises(Refusal, match="--id-column: #1 “ID”, #2 “Login”"):
        read_submissions(content, link_column="q2")
    found, _ = read_submissions(content, id_column="#2", link_column="q2")
    assert (found[0].student, found[0].link in B) == ("x", True)
