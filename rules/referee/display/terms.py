"""Spells out a book's abbreviations under the reply that uses them."""

from dataclasses import replace

from rules.plugin.contract.game import Game
from rules.plugin.model.glossary import Term, abbreviations_in
from rules.report import Report


def terms_in(report: Report, game: Game) -> list[Term]:
    """Give it one reader's view, so that no term hints at a line that they may not see."""
    return abbreviations_in("\n".join(report.texts), game.package)


def with_terms(report: Report, game: Game) -> Report:
    """The report with a key in its footer. A term that it spells out already is left alone."""
    text = "\n".join(report.texts)
    terms = abbreviations_in(text, game.package)
    unexplained = [term for term in terms if term.spelt_out not in text and term.full not in report.footer]
    key = " · ".join(f"{term.name}: {term.full}" for term in unexplained)
    return replace(report, footer=" · ".join(filter(None, (report.footer, key)))) if key else report
