"""SARIF 2.1.0, with what GitHub code scanning requires of it."""

from __future__ import annotations

import json
import os
from collections import Counter
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote

from thoughtlint import __version__
from thoughtlint.cli.baseline import digest
from thoughtlint.cli.outcome import Outcome, Shown, repository_path
from thoughtlint.cli.terminal import printable
from thoughtlint.rules.base import Rule, rule_named
from thoughtlint.rules.pages import first_paragraph, first_sentence, page

Json = dict[str, Any]

_LEVELS = {"error": "error", "warning": "warning", "info": "note", "off": "note"}
_LONGEST_DESCRIPTION = 1000  # GitHub allows 1,024 characters.


def print_sarif(outcome: Outcome, stream: TextIO) -> None:
    names = sorted({shown.diagnostic.rule for shown in outcome.findings})
    driver = {"name": "thoughtlint", "version": __version__, "rules": [_rule(rule_named(name)) for name in names]}
    seen: Counter[str] = Counter()
    run = {
        "tool": {"driver": driver},
        "invocations": [_invocation(outcome)],
        "columnKind": "unicodeCodePoints",
        "results": [_result(shown, names, seen) for shown in outcome.findings],
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    stream.write(json.dumps(log, indent=2) + "\n")


def _message(text: str) -> Json:
    """In SARIF, `{0}` is a placeholder and `[a](b)` a link."""
    return {"text": printable(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _rule(rule: Rule) -> Json:
    return {
        "id": rule.name,
        "shortDescription": _message(first_sentence(rule)[:_LONGEST_DESCRIPTION]),
        "fullDescription": _message(first_paragraph(rule)[:_LONGEST_DESCRIPTION]),
        "help": {"text": page(rule), "markdown": page(rule)},
        "defaultConfiguration": {"level": _LEVELS[rule.level.value]},
    }


def _invocation(outcome: Outcome) -> Json:
    problems = {"error": outcome.failures, "warning": outcome.passed_over}
    notices = [{"level": level, "message": _message(text)} for level, texts in problems.items() for text in texts]
    return {"executionSuccessful": not outcome.failures, "toolExecutionNotifications": notices}


def _result(shown: Shown, names: list[str], seen: Counter[str]) -> Json:
    found, uri = shown.diagnostic, _uri(shown.path)
    region = {
        "startLine": found.line,
        "startColumn": found.column,
        "endLine": found.end_line,
        "endColumn": found.end_column,
    }
    fingerprint = digest(f"{uri} {found.rule} {found.message} {digest(shown.line)}")
    seen[fingerprint] += 1
    return {
        "ruleId": found.rule,
        "ruleIndex": names.index(found.rule),
        "level": _LEVELS[found.level],
        "message": _message(found.message),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "partialFingerprints": {"thoughtlint/v1": f"{fingerprint}:{seen[fingerprint]}"},
    }


def _uri(path: str) -> str:
    name = repository_path(path)
    return Path(name).as_uri() if os.path.isabs(name) else quote(os.fsencode(name))
