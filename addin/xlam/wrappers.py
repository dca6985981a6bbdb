"""The VBA function and the Function Wizard help for each formula in the catalogue."""

from collections.abc import Sequence
from itertools import groupby

from slopewise.udfs.catalogue import CatalogueEntry


def literal(text: str) -> str:
    """A VBA expression for the text. Source stays ASCII, so that it reads the same in every code page."""
    parts: list[str] = []
    for plain, run in groupby(text, lambda character: " " <= character <= "~"):
        if plain:
            parts.append('"' + "".join(run).replace('"', '""') + '"')
        else:
            parts.extend(f"ChrW({ord(character)})" for character in run)
    return " & ".join(parts) or '""'


def generated_module(name: str, about: str, lines: Sequence[str]) -> str:
    head = [f'Attribute VB_Name = "{name}"', f"' Generated{about}.", "Option Explicit"]
    return "\n".join([*head, *lines, ""])


def formula_module(formulas: Sequence[CatalogueEntry]) -> str:
    lines = []
    for formula in formulas:
        names = [argument.name for argument in formula.arguments]
        kinds = [argument.kind for argument in formula.arguments]
        parameters = [f"{'Optional ' * a.optional}{a.name} As Variant" for a in formula.arguments]
        lines += [
            "",
            f"Public Function {formula.name}({', '.join(parameters)}) As Variant",
            f'    {formula.name} = RunFormula("{formula.name}", "{",".join(names)}", "{",".join(kinds)}", '
            f"Array({', '.join(names)}))",
            "End Function",
        ]
    return generated_module("Formulas", " from the catalogue of formulas", lines)


def help_module(formulas: Sequence[CatalogueEntry]) -> str:
    lines = [
        "Option Private Module",
        "",
        "Public Sub DescribeFormulas()",
        *(f"    Describe{formula.name}" for formula in formulas),
        "End Sub",
    ]
    # One Sub each, because VBA limits the size of a procedure.
    for formula in formulas:
        lines += [
            "",
            f"Private Sub Describe{formula.name}()",
            f"    Dim argumentHelp(1 To {len(formula.arguments)}) As String",
            *(f"    argumentHelp({i}) = {literal(a.help)}" for i, a in enumerate(formula.arguments, start=1)),
            f'    DescribeFormula "{formula.name}", {literal(formula.summary)}, argumentHelp',
            "End Sub",
        ]
    return generated_module("FormulaHelp", " from the catalogue of formulas", lines)
