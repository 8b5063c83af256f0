import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from lessonlib import read_table
from lessonlib.tables import Question
from lessonlib.tables.reading import files, text
from lessonlib.tables.reading import workbook as workbooks

CLEAN = pd.DataFrame(
    {
        "name": ["Zoë", "Renée, Jr.", 'Al "Bo" Cy', "Müller", "Ana"],
        "visit": pd.to_datetime(["2024-01-31", "2024-02-01", None, "2024-03-15", "2023-12-02"]),
        "kg": [61.5, np.nan, 70.25, -1234.5, 0.125],
        "n": [3, 1, 4, 1, 5],
    }
)


def read(text, /, **options):
    return read_table(text.encode(), **options)


def notes(table):
    return " ".join(table.attrs["notes"])


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for row in lines:
            sheet.append(row)
    if change:
        change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize("sep", ",;\t|")
def test_every_dialect_gives_the_clean_table(sep, decimal, encoding):
    table = read_table(CLEAN.to_csv(index=False, sep=sep, decimal=decimal).encode(encoding))
    assert_frame_equal(table, CLEAN)
    assert text.SEPARATORS[sep] in notes(table)
    assert ("mark is a comma" in notes(table)) == (decimal == ",")


def saved(**options):
    return CLEAN.to_csv(index=False, **options)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("sep=;\n" + saved(sep=";"), "only names the separator"),
        ("Clinic visits\n\n" + saved(), "'Clinic visits'"),
        ("Clinic visits,,,\n,,,\n" + saved(), "on line 3"),
        ("Exported,2024-05-01\nRows,5\n" + saved(), "'Rows 5'"),
        ("# by ward, by day\n" + saved(sep=";"), "on line 2"),
        (",Patient,Measured,\n" + saved(), "'Patient Measured'"),
        (saved().replace("\n", "\n\n,,,\n  \n"), "empty lines"),
        (saved().replace("\n", "\n-,-,-,-\n", 1), "commas"),
        (saved().replace("\n", ",,\n"), "no name and no values: 2"),
        ("".join(f",{line}\n" for line in saved().splitlines()), "no name and no values: 1"),
        (saved() + "\nSource: the clinic\n", "a remark below"),
        (saved() + "Weights are in kg,,,\n", "a remark below"),
        (saved() + "Total,,-1102.625,14\nAverage,,-275.66,2.8\n", "line 7 and 8: totals"),
        (saved().replace("Müller", "Subtotal,,131.75,8\nMüller") + "Total,,,14\n", "5 and 8"),
        (saved().replace("Müller", "name,visit,kg,n\nMüller"), "names again"),
        (f"```csv\n{saved()}```\n", "on line 2"),
        (saved(quotechar="'", quoting=1), "commas"),
        (saved(quotechar="'"), "commas"),
        (CLEAN.to_string(index=False, col_space=14), "spaces"),
        (saved(date_format="%d-%m-%y"), "January 31, 2024"),
        (saved(date_format="%d. %m. %Y"), "January 31, 2024"),
        (saved(date_format="%Y%m%d"), "January 31, 2024"),
        (saved(date_format="%a, %d %b %Y"), "January 31, 2024"),
        (saved(date_format="%d%b%Y").replace("Jan", "JAN"), "January 31, 2024"),
        (saved(lineterminator="\r"), "commas"),
        (saved(lineterminator="\r\n", quoting=1), "commas"),
        (saved(sep=";").replace(";", "; "), "semicolons"),
        (saved(na_rep="?"), "Missing values: 2, in 'visit' and 'kg'"),
        (saved(na_rep="NA"), "Missing values: 2"),
        (saved(na_rep="-"), "Missing values: 2"),
        (saved(na_rep="#DIV/0!"), "Missing values: 2"),
        (saved().replace("ë", "e\u0308").replace("Al ", "Al\xa0"), "UTF-8"),
        (saved().replace("-1234", "−1234"), "UTF-8"),
        (saved(date_format="%d/%m/%Y"), "'31/01/2024' is January 31, 2024"),
        (saved(date_format="%m/%d/%y"), "January 31, 2024"),
        (saved(date_format="%d.%m.%Y"), "January 31, 2024"),
        (saved(date_format="%d-%b-%y"), "January 31, 2024"),
        (saved(date_format="%B %d, %Y"), "January 31, 2024"),
        (saved(date_format="%Y/%m/%d %I:%M %p"), "January 31, 2024"),
    ],
)
def test_untidy_files_give_the_clean_table_and_say_so(text, note):
    table = read(text)
    assert_frame_equal(table, CLEAN)
    assert note in notes(table)


def test_every_kind_of_source(tmp_path):
    content = saved().encode()
    path = tmp_path / "my visits (2).data"
    path.write_bytes(content)
    file = io.BytesIO(content)
    for source in path, str(path), memoryview(content), file, file, io.StringIO(saved()):
        assert_frame_equal(read_table(source), CLEAN)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("0.49,0.29,cp\n0.07,0.40,cp\n0.56,0.40,im\n", (3, 3)),
        ("2,?,00000\n1,38.5,02208\n2,39.1,00000\n", (3, 3)),
        ("1.5,,\n2.5,3,4\n3.5,4,5\n", (3, 3)),
        ("1,5;2,5\n3,5;4,5\n", (2, 2)),
        ("alder   0.46  wet\nhornbeam 0.1  dry\n", (2, 3)),
        ("New York  0,46  1\nUlm       0,66  2\n", (2, 3)),
        ("red,yes\nblue,no\nred,no\nblue,yes\n", (4, 2)),
        ("Title,,\n0.5,1.5,a\n0.25,2.5,b\n", (2, 3)),
        (" 0.5  1.5 24\n10.5  2.5 21\n", (2, 3)),
    ],
)
def test_a_first_row_of_values_is_kept_as_a_row(text, shape):
    table = read(text)
    assert table.shape == shape
    assert table.columns[0] == "column_0"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("color,ripe\nred,yes\nblue,no\n", ["color", "ripe"]),
        ("full name\nAda Lovelace\nAlan Turing\n", ["full name"]),
        (",x\n0,1.5\n1,2.5\n", ["column_0", "x"]),
        ("x,y,\n1,7,3\n4,5,6\n", ["x", "y", "column_2"]),
        ("x,x,x_1\n1,2,3\n", ["x", "x_1_", "x_1"]),
        ("0,1,2,target\n.5,.6,.7,1\n.1,.2,.3,0\n", ["0", "1", "2", "target"]),
        ("x,empty\n1,\n2,\n", ["x", "empty"]),
        ("name score\nann 12\nbo 14\n", ["name", "score"]),
        ("room\nRoom 12\nRoom 14\n", ["room"]),
        ("body weight\n12 kg\n14 kg\n", ["body weight"]),
        ('"a" "b"\n"1" 0.5 3\n"2" 1.5 4\n', ["column_0", "a", "b"]),
        ("a\tb\n1\t2\t\n3\t5\t\n", ["a", "b"]),
        (",,score\nann,a,1.5\nbo,b,2.5\n", ["column_0", "column_1", "score"]),
        ("x y z\n1.5 2 3\n2.5 3 4\n", ["x", "y", "z"]),
    ],
)
def test_column_names(text, names):
    table = read(text)
    assert table.columns.tolist() == names
    assert len(table) == text.count("\n") - 1


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1 234,5", "1'000"], [1234.5, 1000]),
        (["1.234", "0.125"], [1.234, 0.125]),
        (["1.234.567", "1.234"], [1234567, 1234]),
        (["(5)", "6-", "−7", "+8"], [-5, -6, -7, 8]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["12%", "7,5 %"], [0.12, 0.075]),
        (["12 kg", "3 kg"], [12, 3]),
        (["199,-", "49,50", "1.299,–"], [199, 49.5, 1299]),
        (["CHF 20.-", "CHF 4.50", "CHF -3.-"], [20, 4.5, -3]),
        (["$1.2M", "$500K", "$70", "$ -"], [1.2e6, 5e5, 70, 0]),
        (["1 year", "2 years", "3"], [1, 2, 3]),
        (["1200 sq ft", "85 sq ft"], [1200, 85]),
        (["$1,911/mo", "$950/mo"], [1911, 950]),
        (["21.5 kg/m2", "30 kg/m2"], [21.5, 30]),
        (["1.25*", "3.5", "4**"], [1.25, 3.5, 4]),
        (["2021.25", "2021.5", "2022.1"], [2021.25, 2021.5, 2022.1]),
        (["1e3", "inf", "2,5E-1"], [1000, np.inf, 0.25]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["TRUE", "false"], [True, False]),
        (["None", "mild", "mild"], ["None", "mild", "mild"]),
    ],
)
def test_values(written, values):
    assert read("k;x\n" + "".join(f"a;{cell}\n" for cell in written))["x"].tolist() == values


@pytest.mark.parametrize(
    "written",
    [
        ["12 kg", "500 g"],
        ["12%", "0.5"],
        ["1_2", "3_4"],
        ["01976", "94110"],
        ["94110"] * 300 + ["01976"],
        ["10-19", "20-29"],
        ["7 Main St", "14 Main St"],
        ["1 m2", "4 m3"],
        ["2001-02", "2002-03"],
        ["1/86", "7/10"],
        ["0", "1", "2", "3+"] * 5,
        ["0", "1", "2", "3 or more"] * 5,
        ["123456789012345678901", "123456789012345678902"],
        ["113803", "373450", "330877", "17463", "A/5 21171", "PC 17599", "PP 9549"],
    ],
)
def test_digits_that_stay_text_are_noted(written):
    table = read("n;x\n" + "".join(f"1;{cell}\n" for cell in written))
    assert table["x"].tolist() == written
    assert any(note.startswith("'x'") and "text" in note for note in table.attrs["notes"])


SOON = str(pd.Timestamp.today().year + 15)[2:]
ROWS = "".join(f"{i},{i}.5\n" for i in range(12))


@pytest.mark.parametrize(
    ("text", "message", "options", "first"),
    [
        ("k;x\na;1.234\nb;5.678\n", "'1.234' .line 2.*decimal=", {"decimal": ","}, 1234),
        ("k\tx\na\t1,234\nb\t5\n", "1.234 or 1234.*decimal=", {"decimal": ","}, 1.234),
        ('k,x\na,"1,234"\nb,5\n', "decimal=", {"decimal": "."}, 1234),
        ('k,x\n"1,2",1.234\nb,5.678\nc,1\n', "decimal=", {"decimal": "."}, 1.234),
        (
            "k,x\na,01/02/2024\nb,03/02/2024\n",
            "February 01 or January 02.*dayfirst=True",
            {"dayfirst": True},
            pd.Timestamp("2024-02-01"),
        ),
        (
            "k,x\na,23-01-28\nb,23-02-14\n",
            "dayfirst=",
            {"dayfirst": False},
            pd.Timestamp("2023-01-28"),
        ),
        (
            "k,x\na,1/31/" + SOON + "\n",
            "last_year=",
            {"last_year": 1999},
            pd.Timestamp(f"19{SOON}-01-31"),
        ),
        ("k,x\na,Jan-05\nb,Jan-31\nc,Feb-14\n", "a day or a year", {"text": ["x"]}, "Jan-05"),
        ("k,x\na,01/02/2024\n", "dayfirst=", {"dayfirst": False}, pd.Timestamp("2024-01-02")),
        ("land,2019,2020\nChad,5,6\nPeru,7,8\n", "header=1.*header=False", {"header": 1}, 6),
        ("0,1,2\n.5,.6,.7\n.1,.2,.3\n", "header=1", {"header": True}, 0.7),
        ("x\n1,5\n2,5\n", "sep=';'", {"sep": ";"}, 1.5),
        ("n,x\ns,kg\n" + ROWS, r"line 2.*skip=\[2\]", {"skip": [2]}, 0.5),
        ("n,x\n" + ROWS + "9,lost\n", r"line 14.*missing=\['lost'\]", {"missing": "lost"}, 0.5),
        ("n,x\ns,kg\nid1,id2\n" + 2 * ROWS, r"skip=\[2, 3\]", {"skip": [2, 3]}, 0.5),
        ("n,x\n" + ROWS + "Total,72\nPlan,80\n", r"skip=\[14, 15\]", {"skip": [14, 15]}, 0.5),
        ('n\tx\n1\t"Fine\n2\tok\n3\tso-so"\n', "quotes=False", {"quotes": False}, '"Fine'),
        ('n,x\n1,Ulm\n2,"\n3,"\n', "quotes=False", {"quotes": False}, "Ulm"),
        ('n\tx\n1\t"Fine" film\n2\tok\n', "quotes=False", {"quotes": False}, '"Fine" film'),
        ("n,x\n" + ROWS + "9,3+\n", r"text=\['x'\]", {"text": ["x"]}, "0.5"),
        ("n,x\n" + ROWS + "Source: us\n", r"2 and 1.*skip=\[14\]", {"skip": [14]}, 0.5),
        ("n,x\n" + ROWS + "1,2,5\n", r"2 and 3.*skip=\[14\]", {"skip": 14}, 0.5),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(text, message, options, first):
    with pytest.raises(Question, match=message) as asked:
        read(text)
    answer = next(answer for answer in asked.value.answers if answer.keys() == options.keys())
    assert read(text, **options).iloc[0, -1] == first
    assert read(text, **answer).size


@pytest.mark.parametrize(
    ("name", "written", "dates"),
    [
        ("x", ["31.1.23", "2.11.23"], ["2023-01-31", "2023-11-02"]),
        ("x", ["Jan-23", "Nov 2023", "September 2023"], ["2023-01", "2023-11", "2023-09"]),
        ("x", ["01/2023", "2023-11", "2023M12"], ["2023-01", "2023-11", "2023-12"]),
        ("x", ["2021.1", "2021.10", "2021.11"], ["2021-01", "2021-10", "2021-11"]),
        ("month", ["1/86", "12/90"], ["1986-01", "1990-12"]),
        ("x", ["2020m1", "2020m12"], ["2020-01", "2020-12"]),
        ("x", ["2023年6月1日"], ["2023-06-01"]),
        ("x", ["01Jun2023:01:21:58"], ["2023-06-01T01:21:58"]),
        ("x", ["2023/06/01 1:05\u202fPM GMT+2"], ["2023-06-01T11:05Z"]),
        ("x", ["2023-06-01T01:00Z", "2023-06-02T01:00Z"], ["2023-06-01T01Z", "2023-06-02T01Z"]),
        ("x", ["2023-06-01T03:00+02:00"], ["2023-06-01T01Z"]),
        ("x", ["01.2019", "10.2020"], ["2019-01", "2020-10"]),
        ("x", ["2023Q1", "Q4 2023", "Q22024"], ["2023-01", "2023-10", "2024-04"]),
        ("x", ["98-01-31", "99-12-01"], ["1998-01-31", "1999-12-01"]),
        ("x", ["1/31/55", "6/15/88", "3/29/02"], ["1955-01-31", "1988-06-15", "2002-03-29"]),
        ("x", ["1/31/24", f"6/15/{SOON}"], ["2024-01-31", f"20{SOON}-06-15"]),
        ("born", [f"1/31/{SOON}"], [f"19{SOON}-01-31"]),
        (
            "x",
            ["1/31/2024 12:05 AM", "2/1/2024 1:05:30 pm"],
            ["2024-01-31T00:05", "2024-02-01T13:05:30"],
        ),
    ],
)
def test_dates(name, written, dates):
    table = read(f"k,{name}\n" + "".join(f"a,{cell}\n" for cell in written))
    assert table[name].tolist() == [pd.Timestamp(date) for date in dates]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("x;y\n-999,0;0\n1,5;-999\n", "-999,0"),
        ("x,y\n-999.0,0\n1.5,-999\n", "-999,0"),
        ("x;y\n-999,0;0\n1,5;-999\n", -999),
    ],
)
def test_a_missing_code_is_a_number_however_it_is_written(text, code):
    np.testing.assert_array_equal(read(text, missing=[code]), [[np.nan, 0], [1.5, np.nan]])


def test_na_among_codes_of_two_letters_is_one_of_them():
    assert read("land,n\nNA,1\nDE,NA\n")["land"].tolist() == ["NA", "DE"]


def test_a_quotation_mark_inside_a_cell_is_text():
    assert read('x,n\n5\'4",1\n"a,\nb",2\n')["x"].tolist() == ["5'4\"", "a,\nb"]


def test_a_grade_is_not_taken_for_a_summary():
    assert len(read("grade,n\nAverage,2\nGood,1\nPoor,3\nAverage,2\n")) == 4


@pytest.mark.parametrize("seed", range(20))
def test_a_category_with_the_word_total_loses_no_row(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"surgery": rng.choice(["Total knee", "Partial knee", "Hip"], 200)})
    table = table.assign(age=rng.integers(40, 90, 200), ok=rng.integers(2, size=200))
    assert_frame_equal(read(table.to_csv(index=False)), table)


def test_addresses_of_two_lines_are_one_cell():
    assert read("n,x\n" + '1,"7 Main St\nBoston, MA"\n' * 3).shape == (3, 2)
    assert read('x|n\n"a|\nb"|1\nc|2\n')["x"].tolist() == ["a|\nb", "c"]


def test_another_column_settles_the_decimal_mark():
    assert read("a;b\n1,5;1.234\n2,5;5.678\n")["b"].tolist() == [1234, 5678]
    assert read("a,b\nx,1.234\ny,5.678\n")["b"].tolist() == [1.234, 5.678]


def test_a_late_stray_or_a_late_proof_is_seen():
    with pytest.raises(ValueError, match="line 5002"):
        read("n,x\n" + "1,2.5\n" * 5000 + "1,2..5\n")
    assert read("n;x\n" + "1;2,500\n" * 5000 + "1;2,5\n")["x"].eq(2.5).all()


def test_text_keeps_codes_as_written():
    table = read("zip,land,n\n01234,NA,1\n99999,DE,2\n", text=["zip", "land"])
    assert table.iloc[0].tolist() == ["01234", "NA", 1]


def test_a_word_that_is_read_as_missing_is_noted():
    assert "In 'land', 'NA' counts as missing" in notes(read("land,n\nNA,1\nChad,2\n"))


def test_a_long_number_beside_a_gap_keeps_its_digits():
    assert read("n,x\n1,9007199254740993\n2,\n")["x"][0] == "9007199254740993"


def test_text_far_down_a_long_file_changes_no_number_above_it():
    table = read("n,x\n" + "1,2.5\n" * 270_000 + '1,"1,002.5"\n')  # pandas reads in blocks
    assert table["x"].value_counts().to_dict() == {2.5: 270_000, 1002.5: 1}


def test_time_zones_become_utc():
    table = read("t,n\n2024-01-01T05:30:00+05:30,1\n2023-12-31T19:00:00-0500,2\n")
    assert table["t"].eq(pd.Timestamp("2024-01-01", tz="UTC")).all()


def test_totals_are_left_out_only_if_they_add_up():
    table = read("firm,sales\nA,1\nB,2\nTotal,3\n")
    assert table["sales"].tolist() == [1, 2]
    assert "totals" in notes(table)
    assert len(read("firm,sales\nA,1\nB,2\nTotal,9\n")) == 3
    assert len(read("firm,sales\nA,1\nB,2\nC,3\n")) == 3
    assert len(read("n,x\n" + ROWS + "Total,70.5\n")) == 12  # 72, before a cell was corrected


def test_two_spellings_of_a_label_are_noted():
    assert "'male' and 'Male'" in notes(read("sex,n\nmale,1\nMale,2\n"))


def test_workbook():
    rows = [[None, *row] for row in CLEAN.astype(object).where(CLEAN.notna(), None).to_numpy()]
    content = workbook(About=[["Read me"]], Data=[["Visits"], [], [None, *CLEAN.columns], *rows])
    table = read_table(content)
    assert_frame_equal(table, CLEAN)
    assert "'Data'" in notes(table)


def test_a_stored_number_is_never_taken_for_thousands():
    content = workbook(Data=[["a", "b"], [1.234, "1,5"], [5.678, "2,5"]])
    assert read_table(content, decimal=",").to_numpy().tolist() == [[1.234, 1.5], [5.678, 2.5]]


def test_several_sheets():
    content = workbook(A=[["x", "y"], [1, 2]], B=[["x", "y"], [3, 4]])
    with pytest.raises(ValueError, match="sheet='A'"):
        read_table(content)
    with pytest.raises(ValueError, match="not one of the sheets"):
        read_table(content, sheet="C")
    assert read_table(content, sheet="B")["x"].tolist() == [3]


def test_merged_cells_count_for_each_row():
    rows = [["Visits"], ["patient", "x"], ["A", 1], [None, 2], [None, 3], ["B", 4], [None, 5]]

    def merge(book):
        for span in "A1:B1", "A3:A5":
            book["Data"].merge_cells(span)

    assert read_table(workbook(merge, Data=rows))["patient"].fillna("").tolist() == [*"AAAB", ""]


def test_zeros_that_only_a_cells_format_shows_make_a_code():
    def pad(book):
        for cell in book["Data"]["C"]:
            cell.number_format = "00000"

    content = workbook(pad, Data=[[None, "n", "ward"], [None, 7, 1976], [None, 8, 94110]])
    assert read_table(content).to_dict("list") == {"n": [7, 8], "ward": ["01976", "94110"]}


def test_codes_with_a_dot_keep_every_digit():
    codes = ["038.9", "250.1", "250.10"]
    assert read("n,icd9_code\n" + "".join(f"1,{c}\n" for c in codes))["icd9_code"].tolist() == codes


def test_a_hidden_sheet_is_read_only_when_named():
    def hide(book):
        book["A"].sheet_state = "hidden"

    content = workbook(hide, A=[["x", "y"], [1, 2]], B=[["x", "y"], [3, 4]])
    assert read_table(content)["x"].tolist() == [3]
    assert read_table(content, sheet="A")["x"].tolist() == [1]
    with pytest.raises(Question, match="only on hidden sheets"):
        read_table(workbook(hide, A=[["x", "y"], [1, 2]], B=[["Read me"]]))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            b"schemas.openxmlformats.org/spreadsheetml/2006/main",
            b"purl.oclc.org/ooxml/spreadsheetml/main",
        ),
        (
            b"schemas.openxmlformats.org/officeDocument/2006/",
            b"purl.oclc.org/ooxml/officeDocument/",
        ),
        (b'patternType="gray125"', b'patternType="odd"'),
        (b'ref="A1:B2"', b'ref="A1:XFD1048576"'),
    ],
)
def test_strict_and_oddly_written_workbooks(old, new):
    source, file = zipfile.ZipFile(io.BytesIO(workbook(A=[["x", "y"], [1, 2]]))), io.BytesIO()
    parts = {name: source.read(name) for name in source.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))
    assert read_table(file.getvalue()).to_dict("list") == {"x": [1], "y": [2]}


def test_a_far_cell_is_refused_before_memory_is_set_aside_for_it():
    with pytest.raises(ValueError, match="over the limit"):
        read_table(workbook(lambda book: book["A"].cell(900_000, 90, "x"), A=[["x", "y"], [1, 2]]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-le", "latin-1", "mac_roman"])
def test_a_named_encoding_is_used(encoding):
    assert_frame_equal(read_table(saved().encode(encoding), encoding=encoding), CLEAN)


def test_another_encoding():
    table = read_table("город,n\nМосква,1\n".encode("cp1251"), encoding="cp1251")
    assert table["город"].tolist() == ["Москва"]


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (b"", {}, "empty"),
        (b"a,b\n", {}, "no rows"),
        (b'a,b\n1,"x\n2,y\n3,z\n', {}, "Line 2 has a quotation mark"),
        (b'[{"a": 1}]', {}, "JSON"),
        (b"<stata_dta><header>", {}, "Stata"),
        (b"%PDF-1.7\n1 0 obj\n", {}, "PDF"),
        (b"a,b\n1,2\n", {"encoding": "klingon"}, "encoding='klingon'"),
        (b"\xd0\xcf\x11\xe0" + bytes(20), {}, "damaged"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"\x81\x8d\x8f", {}, "encoding="),
        ("a,b\n1,2\n".encode("utf-16-le"), {}, "encoding="),
        (b"t\n2024-01-01T00:00Z\n2024-01-01T00:00\n", {}, "time zone"),
        ("no such file.csv", {}, "Cannot open"),
        (42, {}, "path, bytes"),
        (b"a,b\n1,2\n", {"header": 0}, "count from 1"),
        (b"a,b\n1,2\n", {"decimal": "comma"}, "decimal must"),
        (b"a,b\n1,2\n", {"sep": "tab"}, "one character"),
        (b"a,b\n1,2\n", {"skip": [1, 2]}, "every line"),
        (b"a,b\n1,2\n", {"text": ["c"]}, "columns are"),
    ],
)
def test_refusals(source, options, message):
    with pytest.raises(ValueError, match=message):
        read_table(source, **options)


def test_limits(tmp_path, monkeypatch):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 50 MB"):
        read_table(path)
    content = workbook(A=[["x", "y"], [1, 2]])
    unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", unpacked - 1)
    with pytest.raises(ValueError, match="unpacks"):
        read_table(content)
    monkeypatch.setattr(files, "MAX_CELLS", 20)
    with pytest.raises(ValueError, match="limit of 20 cells"):
        read(ROWS)


PIECES = [*',;\t\n\n" 1a-$(', "2.5", "3,5", "NA", "2024-01-01", "1/2/24", "Total", "inf"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_table_or_a_message_of_our_own(text):
    try:
        assert read(text).size > 0
    except ValueError as error:
        assert type(error) in (ValueError, Question)  # pandas raises subclasses
        assert str(error).endswith(".")


WORDS = st.text('ab ,;|\t"\néñ€', max_size=6).map(lambda middle: f"x{middle}z")


@given(
    st.lists(st.tuples(WORDS, st.floats(-1e9, 1e9), st.integers(-(2**62), 2**62)), max_size=8),
    st.sampled_from(",;\t|"),
    st.sampled_from(".,"),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_what_pandas_writes_is_read_back(rows, sep, decimal, encoding):
    table = pd.DataFrame([("x", 0.5, 1), *rows], columns=["word", "real", "whole"])
    content = table.to_csv(index=False, sep=sep, decimal=decimal).encode(encoding)
    assert_frame_equal(read_table(content), table, check_exact=True)
