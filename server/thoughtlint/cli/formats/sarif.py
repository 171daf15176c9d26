"""SARIF 2.1.0, with what GitHub code scanning requires of it."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote

from thoughtlint import __version__
from thoughtlint.authoring.rule_pages import first_paragraph, first_sentence, page
from thoughtlint.cli.outcome import Outcome
from thoughtlint.files.baseline import digest
from thoughtlint.files.quoted import LEVELS, QuotedDiagnostic
from thoughtlint.files.repository import repository_path
from thoughtlint.protocols.registry import all_rules
from thoughtlint.rules.base import Rule
from thoughtlint.settings.model import Level
from thoughtlint.text.printable import printable

Json = dict[str, Any]

_LEVELS = {"error": "error", "warning": "warning", "info": "note", "off": "note"}
_ROOT = "%SRCROOT%"
# GitHub's limits. It allows 1,024 characters, and rejects a whole file that has more results.
_LONGEST_DESCRIPTION = 1000
_MOST_RESULTS = 25_000


def print_report(outcome: Outcome, stream: TextIO) -> None:
    kept = _gravest(outcome.findings)
    driver = {"name": "thoughtlint", "version": __version__, "rules": list(map(_rule, all_rules().values()))}
    run = {
        "tool": {"driver": driver},
        "invocations": [_invocation(outcome, left_out=len(outcome.findings) - len(kept))],
        "originalUriBaseIds": {_ROOT: {"description": _message("The root of the checkout.")}},
        "defaultEncoding": "utf-8",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "columnKind": "unicodeCodePoints",
        "results": list(_results(kept)),
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    stream.write(json.dumps(log, indent=2) + "\n")


def _gravest(findings: Sequence[QuotedDiagnostic]) -> list[QuotedDiagnostic]:
    """As many as may be uploaded, in their order."""
    by_level = sorted(range(len(findings)), key=lambda at: LEVELS.index(findings[at].diagnostic.level))
    return [findings[at] for at in sorted(by_level[:_MOST_RESULTS])]


def _without_placeholders(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _message(text: str) -> Json:
    """In SARIF, `{0}` is a placeholder and `[a](b)` a link."""
    return {"text": _without_placeholders(printable(text)).replace("](", "] (")}


def _rule(rule: Rule) -> Json:
    help = _without_placeholders(page(rule))
    return {
        "id": rule.name,
        "shortDescription": _message(first_sentence(rule)[:_LONGEST_DESCRIPTION]),
        "fullDescription": _message(first_paragraph(rule)[:_LONGEST_DESCRIPTION]),
        "help": {"text": help, "markdown": help},
        "defaultConfiguration": {"enabled": rule.level is not Level.OFF, "level": _LEVELS[rule.level.value]},
    }


def _invocation(outcome: Outcome, left_out: int) -> Json:
    cut = [f"Only the gravest {_MOST_RESULTS:,} findings are listed. Left out: {left_out:,}."] if left_out else []
    problems = {"error": outcome.failures, "warning": [*outcome.notices, *outcome.passed_over, *cut]}
    notices = [{"level": level, "message": _message(text)} for level, texts in problems.items() for text in texts]
    return {"executionSuccessful": not outcome.failures, "toolExecutionNotifications": notices}


def _results(findings: Sequence[QuotedDiagnostic]) -> Iterator[Json]:
    indexes = {name: at for at, name in enumerate(all_rules())}
    artifact_at, digest_of = cache(_artifact), cache(digest)  # One long line may hold many findings.
    seen: Counter[str] = Counter()
    for quoted in findings:
        found, artifact = quoted.diagnostic, artifact_at(quoted.path)
        region = {
            "startLine": found.line,
            "startColumn": found.column,
            "endLine": found.end_line,
            "endColumn": found.end_column,
        }
        fingerprint = digest(f"{artifact['uri']} {found.rule} {found.message} {digest_of(quoted.line)}")
        seen[fingerprint] += 1
        yield {
            "ruleId": found.rule,
            "ruleIndex": indexes[found.rule],
            "level": _LEVELS[found.level],
            "message": _message(found.message),
            "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
            "partialFingerprints": {"thoughtlint/v1": f"{fingerprint}:{seen[fingerprint]}"},
        }


def _artifact(path: str) -> Json:
    """Code scanning cannot show a result in a symbolic link."""
    name = repository_path(os.path.realpath(path))
    if os.path.isabs(name):
        return {"uri": Path(name).as_uri()}
    return {"uri": quote(os.fsencode(name)), "uriBaseId": _ROOT}
