"""The search and the filters, and what the script matches them against."""

from collections import Counter
from urllib.parse import quote

from thoughtlint.report.html.markup import Content, Markup, tag
from thoughtlint.report.model import Review, RunReview
from thoughtlint.text.printable import printable

NOT_NAMED = "(not named)"


def _names(run: RunReview) -> dict[str, str]:
    return {"agent": run.agent or NOT_NAMED, "model": run.origin.model or NOT_NAMED, "protocol": run.protocol}


def _rules(run: RunReview) -> list[str]:
    return list(dict.fromkeys(found.rule for found in run.findings))


def filtered_by(run: RunReview) -> dict[str, str]:
    """The attributes of a run's element."""
    return {f"data-{kind}": name for kind, name in (_names(run) | {"rule": " ".join(_rules(run))}).items()}


def filters(review: Review) -> Markup:
    names = list(map(_names, review.runs))
    choices = {kind: Counter(own[kind] for own in names) for kind in ("agent", "model", "protocol")}
    choices["rule"] = Counter(rule for run in review.runs for rule in _rules(run))
    search = tag("input", id="search", name="search", type="search", placeholder="A path, a message, an option…")
    return tag(
        "div",
        tag("label", "Search", search),
        (_choice(kind, counts) for kind, counts in choices.items() if counts.keys() - {NOT_NAMED}),
        tag("p", tag("span", id="matches", role="status"), tag("button", "Clear", id="clear", hidden="")),
        id="filters",
        role="search",
    )


def _choice(kind: str, counts: Counter[str]) -> Markup:
    options = (tag("option", f"{name} ({count})", value=name) for name, count in sorted(counts.items()))
    return tag("label", kind.capitalize(), tag("select", tag("option", "All", value=""), options, name=kind))


def filter_link(kind: str, name: str) -> Content:
    """A name that leads to its runs, where there is a filter for its kind."""
    if not name or kind not in ("agent", "model", "protocol", "rule"):
        return name or NOT_NAMED
    return tag("a", name, data_filter=f"{kind}={quote(printable(name))}")
