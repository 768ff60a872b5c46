"""Extraction patterns: every template, tried at every noun phrase."""

from patterns.templates.autoslog import TEMPLATES, autoslog_matches
from patterns.templates.matches import Extractions, group, template_of
from patterns.templates.syntax import Syntax

__all__ = ["TEMPLATES", "Extractions", "Syntax", "extract", "template_of"]


def extract(syntax: Syntax) -> Extractions:
    return group(syntax, autoslog_matches(syntax))
