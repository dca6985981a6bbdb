"""Print set-up that holds on A4 and on Letter."""

from collections.abc import Iterator, Sequence

from slopewise.core.report.sections import Part, Section
from slopewise.templates.page import FIRST, LAST, PAGE_WIDTH, Page

# In inches. Letter is the wider and the shorter, so a first page that fits it fits A4 too.
_LETTER = (8.5, 11.0)
_SIDE, _TOP, _BOTTOM = 0.55, 0.45, 0.6
_WIDEST_SIDE = 3.0
# Printers round each row's height, and the zoom to a whole percent.
_SAFETY = 0.98
_USABLE_HEIGHT = (_LETTER[1] - _TOP - _BOTTOM) * _SAFETY
_LISTED_ROW = 20

FIRST_PAGE_HEIGHT = int(PAGE_WIDTH * _USABLE_HEIGHT / (_LETTER[0] - 2 * _SIDE))
"""The pixels of sheet that fit one page with the usual margins."""


def paginated(page: Page, sections: Sequence[Section]) -> Iterator[Section]:
    """Each section in its turn to be written. It starts a new page if it would be split but need not be."""
    yield from (each for each in sections if each.part is Part.FIRST_PAGE)
    first_page_height, room, used = page.height, max(FIRST_PAGE_HEIGHT, page.height), 0
    page.breaks.append(page.row)
    for section in sorted((s for s in sections if s.part is not Part.FIRST_PAGE), key=lambda s: s.part):
        top, before = page.row, page.height
        yield section
        # A listing's rows are not counted in the page's height.
        height = max(page.height - before, _LISTED_ROW * (page.row - top))
        if top not in page.breaks and height <= room < used + height:
            page.breaks.append(top)
        used = (height if top in page.breaks else used + height) % room
    _set_up_printing(page, first_page_height)


def _set_up_printing(page: Page, first_page_height: int) -> None:
    """Fit the page's width. Wider margins shrink the print until the first page fits too."""
    side = (_LETTER[0] - _USABLE_HEIGHT * PAGE_WIDTH / first_page_height) / 2
    side = round(min(max(side, _SIDE), _WIDEST_SIDE), 2)
    sheet = page.sheet
    sheet.set_margins(left=side, right=side, top=_TOP, bottom=_BOTTOM)
    sheet.fit_to_pages(1, 0)
    sheet.center_horizontally()
    end = page.print_end or page.row
    sheet.print_area(1, FIRST, end - 1, LAST)
    sheet.set_h_pagebreaks([row for row in page.breaks if row < end])
    sheet.set_footer("&L&9&A&R&9Page &P of &N", {"margin": 0.3})
