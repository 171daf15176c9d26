"""The page and its sections. Its policy allows its own script and no request."""

import base64
import hashlib
from importlib.resources import files

from thoughtlint.files.quoted import LEVELS
from thoughtlint.report.html.decision_card import decision_card, doubts_about
from thoughtlint.report.html.filters import filters
from thoughtlint.report.html.markup import Content, Markup, facts, folded, markup, paged, spaced, tag
from thoughtlint.report.html.run_card import STATUS_CLASSES, run_card
from thoughtlint.report.html.tables import totals, who_skips_what
from thoughtlint.report.model import NOT_CHECKED, NOT_JUDGED, Review, Tally
from thoughtlint.report.totals import files_read
from thoughtlint.text.words import counted

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>thoughtlint report</title>
<style>
{style}</style>
<script>{script}</script>
</head>
<body>
{body}
</body>
</html>
"""
# A VS Code webview adds a style sheet of its own, so styles cannot be held to a hash.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{}'; base-uri 'none'; form-action 'none'"
_PROBLEMS_SHOWN = 3


def as_html(review: Review) -> str:
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    policy = _POLICY.format(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode())
    return _PAGE.format(policy=policy, style=style, script=script, body=_body(review))


def _body(review: Review) -> str:
    sections = _sections(review)
    unread = [tag("p.error", f"Not read: {problem}.") for problem in review.problems]
    top = (
        tag("p.quiet", f"Reasoning report. {files_read(review)}"),
        tag("h1", review.headline.capitalize()),
        _counts(review.total) if review.runs else "",
        unread[:_PROBLEMS_SHOWN],
        folded(f"{len(rest)} more not read", rest) if (rest := unread[_PROBLEMS_SHOWN:]) else "",
        (tag("p.quiet", remark) for remark in review.remarks),
        tag("nav", spaced(*(tag("a", title, href=f"#{key}") for key, title, _ in sections))) if review.runs else "",
        filters(review) if review.runs else "",
        tag("span", id="said", role="status"),
    )
    parts = (tag("section", tag("h2", title), content, id=key) for key, title, content in sections)
    return markup((tag("header", top), tag("main", parts)))


def _counts(total: Tally) -> Markup:
    counts = [
        ("runs", "run" if total.runs == 1 else "runs", total.runs),
        *((kind, status, total.statuses[status]) for status, kind in STATUS_CLASSES.items()),
        *((level, level if total.levels[level] == 1 else f"{level}s", total.levels[level]) for level in LEVELS),
    ]
    shown = (
        tag("li", tag(f"b.{kind if count else 'quiet'}", count, id=f"count-{kind}"), " ", label, " ")
        for kind, label, count in counts
        if count or kind not in ("unchecked", "unjudged")
    )
    return tag("ul.counts", shown)


def _sections(review: Review) -> list[tuple[str, str, Content]]:
    """The anchor, title and content of each that has something to show."""
    runs, link = review.worst_first, review.link
    needy = [run_card(run, link) for run in runs if run.needs_attention]
    others = [run_card(run, link) for run in runs if not run.needs_attention]
    decided = sorted(((run, run.decision) for run in runs if run.decision), key=lambda pair: not doubts_about(pair[1]))
    decisions = [decision_card(run, decision, link) for run, decision in decided]
    sections: list[tuple[str, str, Content]] = [
        ("attention", f"Needs attention ({len(needy)})", paged(needy)),
        ("skips", "Who skips what", list(who_skips_what(review))),
        ("decisions", f"Decisions ({len(decisions)})", paged(decisions)),
        ("runs", f"{'Other runs' if needy else 'Runs'} ({len(others)})", paged(others)),
        ("totals", "Totals", list(totals(review))),
        ("checked", "What was checked", _checked(review)),
    ]
    return [section for section in sections if section[2]]


def _checked(review: Review) -> Markup:
    statuses = review.total.statuses
    unjudged = [(status, counted(statuses[status], "run")) for status in (NOT_CHECKED, NOT_JUDGED) if statuses[status]]
    return facts([*review.scope.facts.items(), *unjudged])
