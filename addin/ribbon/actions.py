"""Answers a request from the Regression tab."""

import tempfile
from pathlib import Path
from pkgutil import resolve_name

from slopewise.addin.bridge.blocks import Message, single_values
from slopewise.addin.bridge.protocol import ASK_DOCTOR, REPLY_SEPARATOR
from slopewise.addin.ribbon.drafts import discard
from slopewise.core.errors import InputError, SlopewiseError

# A Mac starts Python for each request, so an action's module is imported only when it is asked for.
_ON_A_SHEET = {
    "summary": "summary:summarise",
    "refresh": "summary:refresh",
    "improve": "summary:improve_summary",
    "setup": "model_sheet:set_up",
    "forecast": "forecast:make_forecast",
    "compare": "compare:compare",
}


def respond(message: Message, home: Path | None = None) -> str:
    """The reply's texts, joined. It never raises: a failure is a reply too. Drafts go under `home`."""
    try:
        texts = _act(message, home or Path(tempfile.gettempdir()))
    except SlopewiseError as error:
        texts = ["error", str(error)]
    except MemoryError:
        texts = ["error", "There is not enough memory. Close other programs, or use fewer rows."]
    except OSError as error:
        texts = ["error", f"A temporary file could not be written ({error.strerror}). Free some disk space."]
    except Exception as error:
        texts = ["error", f"Slopewise hit a fault of its own, and changed nothing. Please report: {error!r}"]
    return REPLY_SEPARATOR.join(text.replace(REPLY_SEPARATOR, " ") for text in texts)


def _act(message: Message, home: Path) -> list[str]:
    match single_values(message, "action"):
        case [action] if action in _ON_A_SHEET:
            from slopewise.addin.ribbon.exchange import Exchange

            return Exchange(message, home).answered_by(resolve_name(f"{__package__}.{_ON_A_SHEET[action]}"))
        case ["workbook"]:
            from slopewise.addin.ribbon.workbooks import draft_workbook

            return ["workbook", str(draft_workbook(single_values(message, "name")[0], home))]
        case ["discard"]:
            discard(home, Path(single_values(message, "path")[0]))
            return ["done", ""]
    raise InputError(f"The add-in and Slopewise are out of step. {ASK_DOCTOR}")
