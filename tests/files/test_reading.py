import csv
import datetime
import gzip
import io
import json
import sys

import pyarrow.parquet
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from app_coqe.files import json_rows
from app_coqe.files.reviews import read_reviews
from app_coqe.files.tables import read_table

A = "The G6 has a worse zoom than the G7"
B = "It’s lighter than my old café camera, by far."
C = "朗逸的油耗比速腾低很多。"
ROWS = [{"id": "007", "review": A}, {"id": "008", "review": B}]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_reviews([tmp_path / name], **options))

    return read


def texts(reviews):
    assert [review.get("error") for review in reviews] == [None] * len(reviews)
    return [review["text"] for review in reviews]


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def parquet(rows):
    content = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), content)
    return content.getvalue()


SAME_TABLE = {
    "plain.csv": f'id,review\n007,{A}\n008,"{B}"\n',
    "semicolons.CSV": f"id;review\r\n007;{A}\r\n008;{B}",
    "old-mac.tsv": f"id\treview\r007\t{A}\r008\t{B}\r",
    "unicode-text.txt": f"id\treview\r\n007\t{A}\r\n008\t{B}\r\n".encode("utf-16"),
    "title.csv": f'Reviews\n\nid,review\n007,{A}\n\n,\n008,"{B}"\n,\n',
    "details.csv": f'Exported by,Jo\nDate,2024-01-02\nid,review\n007,{A}\n008,"{B}"\n',
    "spaces.csv": f'id, review \n007, {A}\n008, "{B}"\n',
    "declared.csv": f"sep=;\nid;review;\n007;{A};\n008;{B};\n",
    "lines.jsonl": "\n\n".join(map(json.dumps, ROWS)),
    "lines.json": "\n".join(map(json.dumps, ROWS)),
    "array.json": json.dumps(ROWS, indent=2),
    "array.jsonl": json.dumps(ROWS),
    "jq.json": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "api.json": json.dumps({"message": "ok", "data": {"items": ROWS}}),
    "columns.json": json.dumps({"id": ["007", "008"], "review": [A, B]}),
    "pandas.json": json.dumps({"id": {0: "007", 1: "008"}, "review": {0: A, 1: B}}),
    "book.xlsx": workbook(S=[["Export"], [], ["", "id", "review"], ["", "007", A], ["", "008", B]]),
    "table.parquet": parquet(ROWS),
}  # fmt: skip


@pytest.mark.parametrize("name", SAME_TABLE)
@pytest.mark.parametrize("packed", [False, True])
def test_every_way_of_saving_a_table_gives_the_same_reviews(read, name, packed):
    content = SAME_TABLE[name]
    if packed:
        content = gzip.compress(content.encode() if isinstance(content, str) else content)
        name += ".gz"
    assert read(name, content) == [
        {"row": 0, "source": name, "text": A, "meta": {"id": "007"}},
        {"row": 1, "source": name, "text": B, "meta": {"id": "008"}},
    ]


@pytest.mark.parametrize("name", ["plain.csv", "title.csv", "lines.jsonl", "array.json"])
def test_standard_input_is_told_by_its_content(monkeypatch, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SAME_TABLE[name].encode())))
    assert texts(list(read_reviews(["-"]))) == [A, B]


@pytest.mark.parametrize("filler", [0, 20_000])
@pytest.mark.parametrize(
    "text, encoding",
    [(C, name) for name in ("utf-8", "utf-8-sig", "utf-16", "gbk")]
    + [(text, f"utf-16-{order}") for text in (A, C) for order in ("le", "be")]
    + [(B, "cp1252"), (B, "utf-16"), ("比它好", "gbk"), ("ok\0", "utf-8")],
)
def test_encodings_are_detected_in_short_files_and_late_in_long_ones(read, text, encoding, filler):
    content = "id;review\n" + "1;It came in a box\n" * filler + f"2;{text}\n"
    assert texts(read("a.csv", content.encode(encoding)))[-1] == text


@pytest.mark.parametrize(
    "encoding, mark, bad",
    [("utf-8", "\ufeff", b"\xff"), ("utf-16-le", "\ufeff", b"\x3d\xd8"), ("gbk", "", b"\xb0")],
)
def test_a_bad_byte_spoils_its_row_alone(read, encoding, mark, bad):
    content = f"{mark}review\n{C}\n{C}".encode(encoding) + bad + f"\n{C}\n".encode(encoding)
    first, second, third = read("a.csv", content, encoding=None if mark else encoding)
    assert texts([first, third]) == [C, C] and "line 3 has bytes" in second["error"]


@pytest.mark.parametrize("saved_as", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_a_named_encoding_leaves_the_unicode_files_of_a_run_alone(read, saved_as):
    # In GBK, this word happens to be valid UTF-8.
    assert texts(read("a.txt", "浅色".encode(saved_as), encoding="gbk")) == ["浅色"]


def test_stray_zeros_do_not_hide_the_encoding(read):
    content = "id;review\n" + ("1;ok\0\0\n" + f"1;{A}\n" * 200) * 40 + f"2;{C}\n"
    assert texts(read("a.csv", content))[-1] == C


def test_a_named_encoding_wins_and_a_wrong_one_is_never_silent(read):
    assert texts(read("a.txt", "Зум лучше".encode("koi8-r"), encoding="koi8-r")) == ["Зум лучше"]
    assert texts(read("a.txt", A.encode("utf-8-sig"), encoding="utf8")) == [A]
    good, bad = read("a.txt", f"{A}\n{C}".encode("gbk"), encoding="utf-8")
    assert "error" not in good and "--encoding" in bad["error"]


@pytest.mark.parametrize(
    "name, content, expected",
    [
        ("a.csv", f"review\n{B}\n{B}\n", [B, B]),
        ("a.csv", f"Title\n{B}\nGood, cheap\n{A}\n", [B, "Good, cheap", A]),
        ("a.csv", 'id,review\n1,"It is a good one\nbut slow, loud\nand big, too"\n',
         ["It is a good one\nbut slow, loud\nand big, too"]),
        ("a.csv", 'id,review\n1,"这辆车的优点很多\n1,外观好\n2,油耗低"\n',
         ["这辆车的优点很多\n1,外观好\n2,油耗低"]),
        ("a.tsv", 'id\treview\n1\t"What I like about it\n-\tlight"\n',
         ["What I like about it\n-\tlight"]),
        ("a.csv", f"{B}\n{B}\n", [B, B]),
        ("a.csv", f'review\n{A}\n\n"{B}"\n""\n\n', [A, "", B, ""]),
        ("a.csv", f"1,{A}\n2,{C}\n", [A, C]),
        ("a.csv", f",review\n0,{A}\n1,{C}\n", [A, C]),
        ("a.csv", 'id,review\n1,"One\r\n""two"""\n2\n3,5\n', ['One\r\n"two"', "", "5"]),
        ("a.tsv", f'id\treview\n1\t"Great" zoom\n2\t"Open\n3\t{A}\n', ['"Great" zoom', '"Open', A]),
        ("a.txt", f'{B}\n\n"{A}\u2028"\n\n', [B, "", f'"{A}\u2028"']),
        ("a.txt", f"{B}\nUpdate, review\n{A}\n", [B, "Update, review", A]),
        ("a.txt", "Good, but heavy\nI paid $1,200\n", ["Good, but heavy", "I paid $1,200"]),
        ("a.txt", "很好,不错\n一般,太贵\n还行,便宜\n", ["很好,不错", "一般,太贵", "还行,便宜"]),
        ("a.json", json.dumps([A, C]), [A, C]),
        ("a.json", json.dumps({"review": A, "photos": [{"id": 1}]}), [A]),
        ("a.jsonl", '{"text": "ok \\ud83d"}\n{"text": 5}', ["ok \ufffd", "5"]),
        ("a.jsonl", '{"text": "ok"}\n{"text": null}\n{"text": NaN}\n{"id": 1}', ["ok", "", "", ""]),
    ],
)  # fmt: skip
def test_text_is_never_cut_or_lost(read, name, content, expected):
    assert texts(read(name, content)) == expected


@pytest.mark.parametrize(
    "content",
    [
        f"Nr,Kamera,Meinung\n1,Canon G6,{A}\n",
        f"product_title,blurb\nSony Cyber-shot DSC-P10 5MP Digital Camera with 3x Zoom,{A}\n",
        f"description,Review Text\n{A} {A} {A} {A},{A}\n",
        f"review,body\n5,{A}\n",
        f"商品,初次评价,商家回复内容\n小米14,{A},{C * 9}\n",
        f"商品,买家第一次写下的话,掌柜回复\n小米14,{A},{C * 9}\n",
        f"app,Meinung,developer_reply_text\nX,{A},{A} {A} {A}\n",
        f"评价,买家说\n好评,{A}\n",
        f"Time,What did you think of the camera?\n2024-01-02 10:00,{A}\n",
        f"id,Tell us what you think of it\n1,{A}\n",
        f"Type,Reviews\n\nNr,Shop,Kamera,Meinung\n1,X,G6,{A}\n",
    ],
)
def test_an_obvious_column_is_found_and_shown(read, content, capsys):
    assert texts(read("a.csv", content)) == [A]
    assert "a.csv: reading the column" in capsys.readouterr().err


@pytest.mark.parametrize(
    "name, content, options, message",
    [
        ("a.csv", f"id,pros,cons\n1,{A},{A}\n", {}, "'pros', 'cons'; choose with --text-column"),
        ("a.csv", f"id,Meinung,Antwort\n1,{A},{A * 9}\n", {}, "any of 'Meinung', 'Antwort'"),
        ("a.csv", f"比苹果好\n{C}\n", {}, "could be a header or a review"),
        ("a.csv", f"G6,Great camera\nG7,{A}\n", {}, 'or --text-column "column 2"'),
        ("a.csv", f"review\n{B}\n".encode() * 9 + b"It\x92s fine\n", {}, "--encoding"),
        ("a.csv", f"review\n{B}\n".encode("cp1252") * 9 + B.encode(), {}, "--encoding"),
        ("a.csv", C.encode("gbk") * 9 + b"\xb0\n" + C.encode("gbk"), {}, "--encoding"),
        ("a.csv", f"review\n{A}, it’s true\n".encode("gbk"), {}, "--encoding"),
        ("a.csv", "Эта камера намного лучше".encode("cp1251"), {}, "--encoding"),
        ("a.json", json.dumps([{"text": A, "comments": [{"text": A * 9}]}]), {}, "any of"),
        ("a.csv", "id,price\n1,20\n", {}, "'id', 'price'"),
        ("a.csv", f"id,review\n1,{A}\n", {"text_column": "body"}, "'body' among 'id', 'review'"),
        ("a.csv", "id,review\n", {}, "no reviews"),
        ("a.csv", "", {}, "no reviews"),
        ("a.csv", "\n \n", {}, "no reviews"),
        ("a.csv", A, {"encoding": "klingon"}, "klingon is unknown"),
        ("a.csv", bytes(range(256)) * 9, {}, "not text"),
        ("a.xls", "<html><table>", {}, "save it as XLSX"),
        ("a.json", json.dumps(ROWS)[:-9], {}, "cut short in item 2"),
        ("a.json", json.dumps(ROWS)[:-1], {}, "cut short"),
        ("a.json", json.dumps(ROWS) * 2, {}, "more text follows"),
        ("a.json", json.dumps({"a": ROWS, "b": ROWS}), {}, "several lists"),
        ("a.csv.gz", gzip.compress(A.encode())[:-9], {}, "cut short"),
        ("a.xlsx", SAME_TABLE["book.xlsx"][:900], {}, "not a workbook"),
        ("a.parquet", SAME_TABLE["table.parquet"][:-20], {}, "Parquet"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 24 else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(read, name, content, options, message):
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        read(name, content, **options)


@pytest.mark.parametrize(
    "name, broken, message",
    [
        ("a.csv", f"2,{B}", "line 3 has 3 cells"),
        ("a.csv", '2,"Never closed', "line 3 has a quote"),
        ("a.csv", "2," + "x" * 1_000_001, "limit is 1,000,000"),
        ("a.jsonl", '{"review": "cut', "line 2 is not JSON"),
        ("a.jsonl", '{"review": ["a"]}', "not a text"),
        ("a.jsonl", json.dumps({"text": "It is a fine one"}), "'text' in place of 'review'"),
        ("a.jsonl", '{"review": "a", "x": ' + '{"a":[' * 300 + "]}" * 300 + "}", "100 deep"),
        ("a.jsonl", '{"review": "a", "x": ' + "[" * 9000 + "]" * 9000 + "}", "line 2 is not JSON"),
        ("a.csv", f'2,"Great. {A}\n3,{A}\n4,It is 5"', "line 3 opens a quote that joins 3 lines"),
    ],
    ids=["wide", "quote", "long", "json", "list", "key", "deep", "deeper", "two quotes"],
)
def test_a_broken_row_is_named_and_the_rest_are_read(read, name, broken, message):
    top, good = ("id,review\n", f'1,"{A}"') if name == "a.csv" else ("", json.dumps(ROWS[0]))
    first, second, third = read(name, f"{top}{good}\n{broken}\n{good}\n")
    assert texts([first, third]) == [A, A]
    assert message in second["error"]


@pytest.mark.parametrize(
    "header, joined, last",
    [
        ("product\treview", f'A\t"Great. {A}\nB\tIt is 5"', f"C\t{A}"),
        ("product,review", f'A,"Great. {A}\nCanon PowerShot G7 X Mark II,It is 5"', f"C,{A}"),
        ("id,review", '1,"Great\n2,It is 5"', f'3,"{B}"'),
        ("id,review", '1,"Great\n2,Good, cheap\n\n3,It is 5"', f"4,{A}"),
        ("id, review", '1, "Great\n2, It is 5"', f"3, {A}"),
        ("review,product", f'"{A},G6\nIt is 5",G7', f"{A},G8"),
        ("review,id", '"Great,1\nGood, cheap,2\nIt is 5",3', f"{A},4"),
        ("序号,评论", f'1,"{C}\n2,屏幕比苹果大5"', f"3,{C}"),
        ("评分,评论", f'5,"{C}\n1,很差\n4,屏幕比苹果大5"', f"3,{C}"),
        ("车型,评论", f'朗逸,"{C}\n速腾,空间更大"', f"宝来,{C}"),
        ("车型,评论", f'朗逸,"{C}\n速腾,空间更大"', '速腾,"很好,省油"'),
        ("商品,评论,评分", f'小米14,"{C},5\n华为P60,很好,4\n荣耀,屏幕有6",3', f"苹果,{C},5"),
    ],
)
def test_two_stray_quotes_do_not_join_rows_in_silence(read, header, joined, last):
    first, second = read("a.csv", f"{header}\n{joined}\n{last}\n")
    assert "line 2 opens a quote" in first["error"] and "error" not in second


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "label, review, other",
    [
        ("G6", "It is a good one\nbut slow, loud", A),
        ("G6", "It is a good one\n\nand it is light", A),
        ("G6", "It cost me\n1,200 dollars", B),
        ("7", "外观很好看\n续航一般,充电很快", C),
        ("朗逸", "这辆车开了半年了\n油耗比速腾低很多,空间也比宝来大很多", C),
        ("朗逸", "外观很好看\n总之,不错", "很好,省油"),
        ("朗逸", "外观好看,空间大\n朗逸,不错", "很好,省油"),
        ("1", "1,外观好\n2,油耗低\n3,空间大", C),
    ],
)
def test_a_review_of_several_lines_is_not_taken_for_rows(read, order, label, review, other):
    content = io.StringIO()
    rows = [("item", "review"), (label, review), (label, other)]
    csv.writer(content).writerows(row[::order] for row in rows)
    assert texts(read("a.csv", content.getvalue())) == [review, other]


def test_the_answer_says_whether_the_first_line_is_a_header(read):
    assert texts(read("a.csv", f"比苹果好\n{C}\n", text_column="column 1")) == ["比苹果好", C]
    assert texts(read("a.csv", f"Meinung\n{A}\n", text_column="Meinung")) == [A]
    assert texts(read("a.csv", f"G6,Fine\nG7,{A}\n", text_column="column 2")) == ["Fine", A]


@pytest.mark.parametrize(
    "item, expected",
    [
        ({"headline": B, "review": {"text": A}}, [(A, {"headline": B})]),
        ({"review": {"body": A, "stars": 5}, "reply": {"text": B * 9}},
         [(A, {"review": {"stars": 5}, "reply": {"text": B * 9}})]),
        ({"about": B * 9, "reviews": [{"text": A, "stars": 5}, {"text": C}]},
         [(A, {"about": B * 9, "reviews": {"stars": 5}}), (C, {"about": B * 9})]),
        ({"name": "G6", "reviews": [A, C]}, [(A, {"name": "G6"}), (C, {"name": "G6"})]),
        ({"review": A, "user": {"name": "Ann"}}, [(A, {"user": {"name": "Ann"}})]),
    ],
)  # fmt: skip
def test_reviews_are_found_inside_other_fields(read, item, expected):
    for name, content in ("a.json", json.dumps([item] * 2)), ("a.parquet", parquet([item] * 2)):
        reviews = read(name, content)
        assert texts(reviews) == [text for text, _ in expected] * 2
        assert [review["row"] for review in reviews] == list(range(2 * len(expected)))
    assert [r["meta"] for r in read("a.json", json.dumps([item]))] == [m for _, m in expected]


def test_a_dotted_name_chooses_a_nested_field(read):
    rows = [{"a": {"b.c": A, "d": C}}, {"a": None}, {"a": [{"b.c": B}]}]
    assert texts(read("a.json", json.dumps(rows), text_column="a.b.c")) == [A, "", B]


def test_every_sheet_of_reviews_is_read(read, capsys):
    day = datetime.date(2024, 1, 2)
    content = workbook(
        About=[["These were exported from the shop on Monday."]],
        Cameras=[["stars", "day", "review"], [5, day, A], [4.5, None, 7]],
        Totals=[["stars", "count"], [5, 1]],
        Empty=[],
        汽车=[["车型", "车主说"], ["朗逸", C]],
    )
    assert [tuple(review.values()) for review in read("a.xlsx", content)] == [
        (0, "a.xlsx[Cameras]", A, {"stars": 5, "day": "2024-01-02"}),
        (1, "a.xlsx[Cameras]", "7", {"stars": 4.5, "day": ""}),
        (0, "a.xlsx[汽车]", C, {"车型": "朗逸"}),
    ]
    shown = capsys.readouterr().err
    assert "skipped sheet 'About'" in shown and "skipped sheet 'Totals'" in shown
    assert texts(read("b.xlsx", workbook(One=[[A], [B]], Two=[[C]]))) == [A, B, C]


def test_a_merged_cell_belongs_to_each_row_beside_it(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("B2", "product")
        sheet.merge_range("B3:B4", "G6")
        sheet.write_column("C2", ["review", A, B, C])
    rows = read_table(tmp_path / "a.xlsx")
    assert [(number, row["product"]) for number, row in rows] == [(3, "G6"), (4, "G6"), (5, "")]


def test_files_may_differ_in_columns_and_share_a_name(tmp_path):
    paths = [tmp_path / folder / "a.csv" for folder in "xy"]
    for path, content in zip(paths, [f"Pros,Cons\n{A},{C}", f"优点,缺点\n{C},{A}"], strict=True):
        path.parent.mkdir()
        path.write_bytes(content.encode())
    reviews = list(read_reviews(paths, ["pros", "优点"]))
    assert texts(reviews) == [A, C]
    assert [review["source"] for review in reviews] == list(map(str, paths))


def test_a_table_of_short_words_keeps_its_first_row_as_header(tmp_path):
    (tmp_path / "a.csv").write_text("group,word,word\nprice,cheap,dear\nother,content,text\n")
    assert list(read_table(tmp_path / "a.csv")) == [
        (2, {"group": "price", "word": "cheap", "word (2)": "dear"}),
        (3, {"group": "other", "word": "content", "word (2)": "text"}),
    ]


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(st.text('ab ,;|\t"\r\n比é😀{}[]\\', max_size=12), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_csv_and_json(tmp_path_factory, reviews, separator):
    folder = tmp_path_factory.mktemp("round-trip")
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("id", "review"), *enumerate(reviews)])
    (folder / "a.json").write_text(json.dumps([{"review": text} for text in reviews]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_rows, "BLOCK_CHARACTERS", 7)
        assert texts(list(read_reviews([folder / "a.csv", folder / "a.json"]))) == reviews * 2
