"""JUnit XML: a suite for each file that holds reasoning, and a case for each finding."""

from collections import Counter
from collections.abc import Iterator
from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from thoughtlint.cli.outcome import Outcome
from thoughtlint.files.quoted import QuotedDiagnostic
from thoughtlint.text.printable import printable


def print_report(outcome: Outcome, stream: TextIO) -> None:
    root = Element("testsuites", name="thoughtlint")
    suites = {path: SubElement(root, "testsuite", name=printable(path)) for path in outcome.judged}
    for quoted, name in zip(outcome.findings, _case_names(outcome.findings), strict=True):
        _add_finding(suites[quoted.path], quoted, name)
    for path, suite in suites.items():
        if not len(suite):
            SubElement(suite, "testcase", name="no findings", classname=printable(path), file=printable(path))
    # Some readers take a report with no case for a broken one.
    if outcome.failures or outcome.remarks or not suites:
        _add_failures(SubElement(root, "testsuite", name="thoughtlint"), outcome.failures, outcome.remarks)
    for group in (root, *root):
        for total, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            group.set(total, str(len(group.findall(f".//{tag}"))))
    for suite in root:
        suite.set("skipped", str(len(suite.findall(".//skipped"))))
    indent(root)
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n')


def _case_names(findings: list[QuotedDiagnostic]) -> Iterator[str]:
    """Readers know a case by its class and name, so two findings in one place must differ in that."""
    seen: Counter[tuple[str, str]] = Counter()
    for quoted in findings:
        found = quoted.diagnostic
        name = f"{found.rule} at {found.line}:{found.column}"
        seen[quoted.path, name] += 1
        yield name if seen[quoted.path, name] == 1 else f"{name} ({seen[quoted.path, name]})"


def _add_finding(suite: Element, quoted: QuotedDiagnostic, name: str) -> None:
    found, path = quoted.diagnostic, printable(quoted.path)
    case = SubElement(suite, "testcase", name=name, classname=path, file=path, line=str(found.line))
    if quoted.fails:
        SubElement(case, "failure", type=found.rule, message=printable(found.message)).text = quoted.heading
    else:
        SubElement(case, "system-out").text = quoted.heading


def _add_failures(suite: Element, failures: list[str], remarks: list[str]) -> None:
    for failure in map(printable, failures):
        SubElement(SubElement(suite, "testcase", name=failure, classname="thoughtlint"), "error", message=failure)
    for remark in map(printable, remarks):
        SubElement(SubElement(suite, "testcase", name=remark, classname="thoughtlint"), "skipped", message=remark)
    if not (failures or remarks):
        SubElement(SubElement(suite, "testcase", name="nothing to check", classname="thoughtlint"), "skipped")
