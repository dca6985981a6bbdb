"""Whatever fails, the user gets one plain message and Excel is as it was."""

import errno

import pytest
from pyopenvba.apps.excel import _model
from pyopenvba.interpreter._values import error

from slopewise.addin.bridge.blocks import read_message
from slopewise.addin.ribbon import summary
from slopewise.addin.ribbon.actions import respond
from tests.addin.harness.fixtures import X, Y, table


def state(excel):
    application = excel.application
    switches = (
        "ScreenUpdating",
        "EnableEvents",
        "DisplayAlerts",
        "StatusBar",
        "Calculation",
        "EnableCancelKey",
    )
    files = list(excel.world.home.iterdir())
    return [
        *map(application.vba_get, switches),
        excel.app.workbooks(),
        excel.sheet_names(),
        excel.active,
        files,
    ]


def message_from_failed_summary(excel):
    before = state(excel)
    messages = excel.click("summary")
    assert state(excel) == before
    return messages


@pytest.fixture
def ready(excel):
    return excel.open(table(Ads=X, Sales=Y))


def test_success_restores_switches_that_the_user_had_changed(ready):
    ready.vba(
        'Application.EnableEvents = False\nApplication.StatusBar = "mine"\nApplication.Calculation = -4135'
    )
    before = state(ready)
    assert ready.summary() == []
    assert state(ready)[:7] == before[:7]


@pytest.mark.parametrize(("rows", "cause"), [([], "no data"), (table(Ads=[2] * 6, Sales=Y), "vary")])
def test_bad_data(excel, rows, cause):
    (message,) = message_from_failed_summary(excel.open(rows))
    assert cause in message


def test_a_protected_workbook(ready):
    ready.vba("ActiveWorkbook.Protect Structure:=True")
    (message,) = message_from_failed_summary(ready)
    assert "Protect Workbook" in message


def test_a_shared_workbook(ready):
    ready.book.MultiUserEditing = True
    (message,) = message_from_failed_summary(ready)
    assert "Unshare Workbook" in message


def test_an_xls_workbook(ready):
    ready.book.Excel8CompatibilityMode = True
    (message,) = message_from_failed_summary(ready)
    assert ".xlsx" in message


def test_a_selection_that_is_not_cells(ready, monkeypatch):
    shapes = ready.data.vba_get("Shapes")
    monkeypatch.setattr(_model.Application._vba_members["selection"], "getter", lambda _: shapes)
    (message,) = message_from_failed_summary(ready)
    assert "Click a cell" in message


@pytest.mark.parametrize("button", ["summary", "refresh"])
def test_no_workbook(excel, button):
    excel.application.active_book = None
    (message,) = excel.click(button)
    assert "Open the workbook" in message


@pytest.mark.parametrize(
    ("owner", "member"), [(_model.Workbooks, "open"), (_model.Worksheet, "copy"), (_model.Names, "add")]
)
@pytest.mark.parametrize("number", [1004, 18], ids=["error", "escape key"])
@pytest.mark.parametrize("name", ["Book.xlsx", "Book.csv"])
def test_excel_stopping_at_each_step_of_the_copy(ready, monkeypatch, owner, member, number, name):
    def fail(*_):
        raise error(number, "Not now.")

    ready.book.name = name
    monkeypatch.setattr(owner._vba_members[member], "getter", fail)
    expected = ["Slopewise could not finish, and your workbook is as it was. Excel said: Not now."]
    assert message_from_failed_summary(ready) == (expected if number == 1004 else [])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (OSError(errno.ENOSPC, "No space left"), "disk space"),
        (MemoryError(), "memory"),
        (KeyError(3), "KeyError"),
    ],
)
def test_python_failing_while_it_writes(ready, monkeypatch, fault, cause):
    def fail(report, path):
        path.write_bytes(b"half")
        raise fault

    monkeypatch.setattr(summary, "write_report", fail)
    (message,) = message_from_failed_summary(ready)
    assert cause in message and "Traceback" not in message


def test_a_request_from_another_version(tmp_path):
    assert "out of step" in respond(read_message([("action", 0, 0, 1, b"\x02", (5.0,), "dance")]), tmp_path)
