"""What a summary gains when its form came from the suggestion: before and after, and a caution."""

from dataclasses import replace

from slopewise.core.analyses.models import NamedFit, compare_models
from slopewise.core.data.dataset import reassemble
from slopewise.core.errors import InputError
from slopewise.core.model import Fit, fit_model
from slopewise.core.options import Options
from slopewise.core.report.models import models_table
from slopewise.core.report.sections import Findings, Part, Report, Section, TableSection
from slopewise.core.suggestion.form import form_of
from slopewise.core.words import Finding
from slopewise.core.words.numbers import digits_to_tell_apart, show_amount
from slopewise.core.words.suggestion import changes_in_words

_CHOSEN = "The form was chosen to suit these same rows, so the p-values and ranges flatter it."
# Where the miss falls by less, logs were chosen for evening it out.
_SMALL_GAIN = 0.95


def with_before_and_after(report: Report, fit: Fit, before: Options) -> Report:
    """`report` is that of `fit`, and starts with its answer."""
    answer, *rest = report.sections
    assert isinstance(answer, Findings)
    try:
        text, table = _comparison(fit, fit_model(reassemble(fit.data, before), before))
    except InputError:
        # On Refresh, the data may no longer allow the earlier form.
        text, table = "", []
    findings = [*answer.findings, Finding("Improved", f"{text} {_CHOSEN}".strip())]
    return replace(report, sections=[replace(answer, findings=findings), *rest[:1], *table, *rest[1:]])


def _comparison(after: Fit, before: Fit) -> tuple[str, list[Section]]:
    comparison = compare_models([NamedFit("Before", before), NamedFit("After", after)])
    errors = [model.error for model in comparison.models]
    digits = digits_to_tell_apart(errors[0], errors[1])
    old, new = (show_amount(error, after.response.unit, digits) for error in errors)
    changes = changes_in_words(after, form_of(before), form_of(after))
    options = [str(each.options) or "no options" for each in (before, after)]
    note = f"Before: {options[0]}. After: {options[1]}. Both use the same {comparison.fits[0].n:,} rows."
    brief = models_table(comparison, in_brief=True)
    table = TableSection(
        key="improvement", title="Before and after", note=note, part=Part.WHAT_IF, table=brief
    )
    is_even = after.spec.link.is_log and not before.spec.link.is_log and errors[1] > _SMALL_GAIN * errors[0]
    evenly = " the misses are more even, and" * is_even
    return f"With {changes},{evenly} the out-of-sample miss goes from {old} to {new}.", [table]
