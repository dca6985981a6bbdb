"""The look that every workbook shares, and users' text made fit to show."""

import re
from typing import Any, TypeAlias

Look: TypeAlias = dict[str, Any]
"""XlsxWriter's properties for a cell, a series or an axis."""

# Blue and orange stay apart under every common colour blindness. Shape and dash say the same in greyscale.
NAVY = "#17365D"
BLUE = "#2F7EBB"
MID_BLUE = "#5B9BD0"
PALE_BLUE = "#A9CBE8"
ORANGE = "#B84A00"
PALE_ORANGE = "#EE9A52"
TEAL = "#00695C"
INK = "#22272E"
GREY = "#5F6873"
RULE = "#D5DAE0"
GRID = "#EBEEF1"
WHITE = "#FFFFFF"
BLUE_TINT = "#EAF2FA"
GREY_TINT = "#F3F5F7"
TEAL_TINT = "#E4F3EF"
ORANGE_TINT = "#FDEEDD"
INPUT_TINT = "#FFF9DB"
FONT = "Calibri"

BODY: Look = {"font_name": FONT, "font_size": 10, "font_color": INK, "valign": "vcenter"}
TITLE: Look = {"font_size": 20, "bold": True, "font_color": NAVY}
HEADING: Look = {"font_size": 13, "bold": True, "font_color": NAVY, "bottom": 2, "bottom_color": NAVY}
NOTE: Look = {"font_color": GREY}
INSET: Look = {"align": "left", "indent": 1}
RULED: Look = {"bottom": 1, "bottom_color": RULE}
TABLE_HEAD: Look = {"bold": True, "font_color": NAVY, "bg_color": BLUE_TINT}
INPUT: Look = {"bg_color": INPUT_TINT, "border": 1, "border_color": GREY}
WARNING: Look = {"bold": True, "font_color": ORANGE}

# Control characters become their printed symbols. Surrogates and non-characters cannot be written in XML.
_PRINTABLE = {
    **{code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"},
    **dict.fromkeys([*range(0xD800, 0xE000), 0xFFFE, 0xFFFF], 0xFFFD),
}
_HYPHEN_AS_SIGN = re.compile(r"(?<![^\s(])-(?=(?:[A-Za-z]{0,3}[^\w\s-]|[A-Za-z]{1,3} )?\d)|(?<=\de)-(?=\d)")


def printable(text: str) -> str:
    """Text that any part of a workbook can hold."""
    return text if text.isprintable() else text.translate(_PRINTABLE)


def with_minus_signs(text: str) -> str:
    """A line can break after a hyphen, and even between a true minus sign and a currency's symbol."""
    return _HYPHEN_AS_SIGN.sub(
        lambda sign: "\N{MINUS SIGN}" if text[sign.end()].isdigit() else "\N{NON-BREAKING HYPHEN}", text
    )


def shorten(text: str, limit: int) -> str:
    """Cut from the middle, because long names often differ only at their ends, and between short words."""
    if len(text) <= limit:
        return text
    after = limit // 3
    before = limit - after - 1
    stub = rf"\S{{0,{min(limit // 5, 10)}}}"
    head = re.sub(f" {stub}$", "", text[: before + 1])[:before]
    tail = re.sub(f"^{stub} ", "", text[-after - 1 :])[-after:]
    return f"{head}…{tail}"


def chart_font(size: float, colour: str = GREY, *, bold: bool = False) -> Look:
    return {"name": FONT, "size": size, "color": colour, "bold": bold}


def axis(name: str, *, grid: bool = False, **more: Any) -> Look:
    """Options for `set_x_axis` or `set_y_axis`."""
    return {
        "name": name,
        "name_font": chart_font(9, INK),
        "num_font": chart_font(9),
        "line": {"color": RULE},
        "major_gridlines": {"visible": grid, "line": {"color": GRID, "width": 0.75}},
        "label_position": "low",
        **more,
    }


def dots(colour: str = BLUE, *, size: int = 5, shape: str = "circle", transparency: int = 0) -> Look:
    """Options for a series of markers with no line."""
    fill = {"color": colour, "transparency": transparency}
    marker = {"type": shape, "size": size, "fill": fill, "border": {"none": True}}
    return {"marker": marker, "line": {"none": True}}


def stroke(colour: str = NAVY, *, width: float = 2.0, dash: str = "solid") -> Look:
    """Options for a series that is a line with no markers."""
    return {"marker": {"type": "none"}, "line": {"color": colour, "width": width, "dash_type": dash}}


GUIDE_LINE = stroke(GREY, width=1, dash="dash")
