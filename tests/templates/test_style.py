from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest

from slopewise.templates import style
from slopewise.templates.xlsx import Book


def luminance(colour):
    shares = [channel / 255 for channel in bytes.fromhex(colour[1:])]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize(
    ("ink", "paper"),
    [
        (style.ORANGE, style.ORANGE_TINT),
        (style.TEAL, style.TEAL_TINT),
        (style.GREY, style.GREY_TINT),
        (style.GREY, style.BLUE_TINT),
        (style.NAVY, style.BLUE_TINT),
    ],
)
def test_text_has_enough_contrast_in_greyscale(ink, paper):
    assert (luminance(paper) + 0.05) / (luminance(ink) + 0.05) >= 4.5


def test_text_stays_text_in_cells_and_charts():
    stream, texts = BytesIO(), ["=1+1", "{=1}", "http://example.invalid"]
    with Book(stream) as book:
        sheet = book.add_worksheet("Plan")
        sheet.write_row(0, 0, texts)
        chart = book.chart("line", "Plan!A1")
        chart.add_series({"name": "=Plan!B1", "values": ["Plan", 1, 0, 2, 0]})
        sheet.insert_chart("A5", chart)
    cells = openpyxl.load_workbook(stream).active[1]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [(t, "s", None) for t in texts]
    with ZipFile(stream) as package:
        xml = package.read("xl/charts/chart1.xml").decode()
    assert "<a:t>Plan!A1</a:t>" in xml
    assert "<c:v>=Plan!B1</c:v>" in xml


def test_no_font_follows_the_theme():
    with Book(stream := BytesIO()) as book:
        book.add_worksheet().write(0, 0, "Sales", book.style(style.TITLE))
    assert {font.scheme for font in openpyxl.load_workbook(stream)._fonts} == {None}


def test_equal_styles_are_one_format():
    with Book(BytesIO()) as book:
        assert book.style(style.NOTE, bold=True) is book.style({"bold": True}, style.NOTE)


def test_characters_that_xml_cannot_hold_become_visible_ones():
    assert style.printable("a\x00\ud800\n売") == "a␀\ufffd\n売"


def test_shortening_keeps_both_ends():
    assert style.shorten("abcdefghij", 10) == "abcdefghij"
    assert style.shorten("abcdefghijk", 9) == "abcde…ijk"


def test_shortening_cuts_between_words_where_it_can():
    assert style.shorten("Weekend cover (agency staff)", 25) == "Weekend cover…staff)"
    assert style.shorten("Spend in the quarter before 2024", 18) == "Spend in…2024"


def test_a_chart_says_that_it_plots_hidden_cells_and_leaves_gaps():
    with Book(stream := BytesIO()) as book:
        chart = book.chart("line", "Plan")
        chart.add_series({"values": ["Plan", 1, 0, 2, 0]})
        book.add_worksheet("Plan").insert_chart("A5", chart)
    with ZipFile(stream) as package:
        xml = package.read("xl/charts/chart1.xml").decode()
    assert '</c:plotArea><c:plotVisOnly val="0"/><c:dispBlanksAs val="gap"/></c:chart>' in xml
