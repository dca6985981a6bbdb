"""The top of the sheet: the title, the answer, and whether to trust it. The sentences come from the core."""

from slopewise.core.report import Report
from slopewise.core.report.sections import Findings, Trust
from slopewise.templates import style
from slopewise.templates.page import FIRST, LAST, Page, Span, write_section
from slopewise.templates.sheet.markers import NOW_CELL, SETTINGS_CELL, THEN_CELL
from slopewise.templates.style import with_minus_signs
from slopewise.templates.xlsx import set_formula

STALE = "The source data has changed since this summary was made. Click Refresh on the Regression tab."
_TEXT = 3
_TOPIC = {**style.INSET, "bold": True}
_BANNER = {**_TOPIC, "font_size": 13, "font_color": style.NAVY, "bg_color": style.BLUE_TINT}
_FEW_FINDINGS = 6
# A sign as well as a colour, for greyscale print and colour-blind readers.
_STATUSES = {
    "OK": ("✓", style.TEAL, style.TEAL_TINT),
    "Warning": ("▲", style.ORANGE, style.ORANGE_TINT),
    "Not checked": ("–", style.GREY, style.GREY_TINT),
}
_MUST_FIX = ("✗", "#A4161A", "#FBE3E3")


def write_title(report: Report, page: Page) -> None:
    page.sheet.set_row(0, None, None, {"hidden": True})
    page.paragraph(report.title, style.TITLE, padding=8)
    page.paragraph(report.subtitle, style.NOTE, padding=3)
    if report.settings:
        page.sheet.write_string(SETTINGS_CELL, report.settings)
        row = page.paragraph(STALE, style.WARNING)
        # If the source is deleted, the fingerprint turns into an error.
        set_formula(page.sheet, row, FIRST, f'IF(IFERROR({NOW_CELL}<>{THEN_CELL},TRUE),"{STALE}","")', "")
        page.highlight((row, FIRST, row, LAST), f'=$B${row + 1}<>""', {"bg_color": style.ORANGE_TINT})
    if report.notice:
        page.paragraph(report.notice, style.WARNING if report.notice_is_warning else style.NOTE, padding=3)


@write_section.register
def write_findings(section: Findings, page: Page) -> None:
    page.heading(section.title, section.note)
    if section.headline:
        page.paragraph(with_minus_signs(section.headline), _BANNER, padding=12)
    findings = section.findings
    look = {**style.RULED, "font_size": 11 if len(findings) <= _FEW_FINDINGS else 10}
    for finding in findings:
        topic = Span(FIRST, _TEXT - 1, finding.topic, _TOPIC)
        page.add(topic, Span(_TEXT, LAST, with_minus_signs(finding.text)), look=look)


@write_section.register
def write_trust(section: Trust, page: Page) -> None:
    page.heading(section.title, section.note)
    verdict = section.verdict
    sign, colour, tint = _MUST_FIX if verdict.must_fix else _STATUSES[verdict.status]
    strong = {"font_size": 13, "bold": True, "font_color": colour, **style.INSET}
    page.add(
        Span(FIRST, _TEXT - 1, f"{sign} {verdict.headline}", strong),
        Span(_TEXT, LAST, with_minus_signs(verdict.text), {"font_size": 11}),
        look={"bg_color": tint},
        padding=12,
    )
    advised = set()
    for check in section.checks:
        # Several checks may point to one mend.
        text = check.finding if check.advice in advised else check.text
        advised.add(check.advice)
        sign, colour, _ = _STATUSES[check.status]
        page.add(
            Span(FIRST, FIRST, f"{sign} {check.status}", {**_TOPIC, "font_color": colour, "shrink": True}),
            Span(_TEXT - 1, _TEXT - 1, check.name, {"bold": True}),
            Span(_TEXT, LAST, with_minus_signs(text)),
            look=style.RULED,
        )
