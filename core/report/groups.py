"""The report of one fit for each group."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from slopewise.core.analyses.drivers import main_drivers
from slopewise.core.analyses.effects import Effect, average_effects
from slopewise.core.analyses.groups import Group, effect_in, fit_each_group, group_column, heterogeneity_p
from slopewise.core.checks import diagnose
from slopewise.core.column_options import quoted
from slopewise.core.data.source import Source
from slopewise.core.limits import paced
from slopewise.core.model import Fit
from slopewise.core.model.answer import answer_fit
from slopewise.core.report.regression_tables import effect_table
from slopewise.core.report.sections import (
    Findings,
    Part,
    Ranges,
    Report,
    TableSection,
    by_group,
)
from slopewise.core.report.tables import Cell, Field, ReportTable
from slopewise.core.words import Finding, left_out_notice, listing, show_level, show_p
from slopewise.core.words.slopes import slope_sentence, unit_step

_MOST_EFFECTS, _MOST_SENTENCES, _MOST_LINES = 6, 4, 24
# A longer table does not fit the first page.
_FEW_GROUPS = 12
_MOST_CHECKED, _MOST_REASONS = 60, 3
_FIT_FIELDS = Field("r2", "R²", "share"), Field("n", "Rows", "count")
_TOGETHER = Finding(
    "Together", "Each figure compares rows of one group that are alike in the other predictors."
)


class _ByGroup:
    """One effect: with all rows in one fit, and in each group."""

    def __init__(self, whole: Fit, groups: Sequence[Group], pooled: Effect) -> None:
        self.whole, self.groups, self.pooled, self.by = whole, groups, pooled, group_column(whole).name
        self.effects = [effect_in(group, pooled.variable, whole) for group in groups]
        self.p = heterogeneity_p(groups, self.effects)
        column = whole.data.predictors[pooled.variable.predictor]
        self.name = pooled.variable.name if column.is_category else column.name
        self.subject = f"The effect of {self.name} on {whole.response.name}"
        step = f"{column.name} {unit_step(pooled.variable, whole)[1]}"
        self.change = f"Change in {whole.response.name}{', in %,' * whole.spec.link.is_log} for {step}"

    def claim(self) -> str:
        subject, by, p = self.subject, self.by, show_p(self.p)
        if math.isnan(self.p):
            return f"{subject} cannot be compared: fewer than two groups give it a range."
        if self.p < 1 - self.whole.options.level:
            return f"{subject} differs by {by}, by more than chance is likely to explain ({p})."
        return f"{subject} does not clearly differ by {by}: chance could explain the gaps ({p})."

    def findings(self) -> Iterator[Finding]:
        whole, by = self.whole, self.by
        known = [
            (g.name, e) for g, e in zip(self.groups, self.effects, strict=True) if not math.isnan(e.value)
        ]
        if len(known) > _MOST_SENTENCES:
            # The highest and lowest estimates would mostly be those of the smallest groups.
            sure = [pair for pair in known if not math.isnan(pair[1].low)] or known
            ends = max(sure, key=lambda pair: pair[1].low), min(sure, key=lambda pair: pair[1].high)
            for topic, (name, effect) in zip(("Most surely high", "Most surely low"), ends, strict=True):
                yield Finding(topic, slope_sentence(whole, effect, f" and {by} is {name}"))
            up, down = sum(e.low > 0 for _, e in known), sum(e.high < 0 for _, e in known)
            text = f"Of {len(known):,} groups, the range lies above zero in {up:,} and below zero in {down:,}"
            luck = "Among many, some stand out by luck. For one effect that they share, use"
            yield Finding("Direction", f"{text}. {luck} within={quoted(by)}.")
        else:
            yield from (Finding(name, slope_sentence(whole, e, f" and {by} is {name}")) for name, e in known)
        if not math.isnan(self.pooled.value):
            yield Finding("All in one fit", slope_sentence(whole, self.pooled, f" and {by} is ignored"))

    def section(self) -> TableSection:
        effects, level = effect_table(self.whole, self.effects), show_level(self.whole.options.level)
        fields = [Field("group", self.by, "text"), *effects.fields[2:], *_FIT_FIELDS]
        rows: list[list[Cell]] = [
            [group.name, *row[2:], group.fit.r_squared if group.fit else math.nan, group.rows]
            for group, row in zip(self.groups, effects.rows, strict=True)
        ]
        note = f"{self.change}, with its {level} range."
        note += " It is averaged over each group's own rows." * self.pooled.is_average
        title, table = f"{self.name}, by {self.by}", ReportTable(fields, rows)
        return TableSection(title=title, note=note, caption=note, table=table, most_lines=_MOST_LINES)


def groups_report(whole: Fit, source: Source, *, date1904: bool = False) -> Report:
    data, groups, effects = whole.data, fit_each_group(whole), average_effects(whole)
    ranked = [e for d in main_drivers(whole) for e in effects if e.variable.predictor in d.predictors]
    main, *others = (_ByGroup(whole, groups, effect) for effect in ranked[:_MOST_EFFECTS])
    findings = [*main.findings(), *(Finding(each.name, each.claim()) for each in others)]
    findings += [_TOGETHER] * (len(data.predictors) > 1)
    table, level = main.section(), show_level(whole.options.level)
    sections = [
        Findings(key="findings", headline=main.claim(), findings=findings, warning=left_out_notice(data)),
        Findings(key="trust", title="Can I trust it?", findings=list(_doubts(groups, main.effects, main.by))),
        Ranges(
            title="Chart",
            part=Part.FIRST_PAGE,
            name=f"{main.subject} in each {main.by}, with {level} ranges",
            axis=main.change,
            names=[group.name for group in groups],
            figures=np.array([row[1:4] for row in table.table.rows]),
        ),
        replace(table, key="groups", part=Part.FIRST_PAGE if len(groups) <= _FEW_GROUPS else Part.DETAILS),
        *(each.section() for each in others),
        *by_group("refused", "Groups with no fit", {group.name: group.obstacle for group in groups}),
    ]
    return Report(
        name=f"{data.outcome.name} by {main.by}",
        title=f"{data.outcome.name} against {listing(data.inputs.roles.names, most=3)}, by {main.by}",
        sections=sections,
        facts={"by": main.by, "predictor": main.name, "p_differ": main.p},
    ).made_from(data, whole.options, source, date1904)


def _named(names: Sequence[str], by: str) -> str:
    """Bare numbers would read as counts."""
    return f"{by} " * (not any(map(str.isalpha, names[0]))) + listing(names)


def _checks(groups: Sequence[Group], by: str) -> str:
    if len(groups) > _MOST_CHECKED:
        return f"Past {_MOST_CHECKED} groups, they are not checked one by one."
    steps = paced(groups, "Use fewer rows or fewer predictors.", [group.rows for group in groups])
    statuses = {group.name: diagnose(group.fit).verdict.status for group in steps if group.fit}
    words = {
        "OK": "The fit is sound in {}.",
        "Warning": "The fit needs care in {}: to see why, summarise one group alone.",
        "Not checked": "The fit could not be checked in {}.",
    }
    named = {status: [name for name, own in statuses.items() if own == status] for status in words}
    return (
        " ".join(words[status].format(_named(names, by)) for status, names in named.items() if names)
        or "No group has a fit."
    )


def _doubts(groups: Sequence[Group], effects: Sequence[Effect], by: str) -> Iterator[Finding]:
    yield Finding("Checks", _checks(groups, by))
    allowed = {g.name: answer_fit(g.fit).allowances for g in groups if g.fit and answer_fit(g.fit).allowances}
    if reasons := list(dict.fromkeys(each.reason for own in allowed.values() for each in own)):
        faults = ", or for ".join(reasons[:_MOST_REASONS])
        yield Finding("Ranges", f"In {_named(list(allowed), by)}, the ranges allow for {faults}.")
    if missing := [g.name for g, e in zip(groups, effects, strict=True) if math.isnan(e.value)]:
        yield Finding(
            "No figure", f"There is none for {_named(missing, by)}: too few rows, or too little variety."
        )
