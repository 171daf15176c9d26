"""One decision on the page: the author's choice beside what the scores favour."""

from collections.abc import Iterator

from thoughtlint.model.summary import Decision, Score
from thoughtlint.report.decisions import bars_of, figure, flip_in_words, sentence_of
from thoughtlint.report.html.markup import Content, Markup, bar, facts, spaced, table, tag
from thoughtlint.report.html.run_card import place
from thoughtlint.report.links import Link
from thoughtlint.report.model import RunReview


def doubts_about(decision: Decision) -> list[str]:
    doubts = {
        "against the scores": decision.overrules,
        "wrong total": any(score.is_wrong for score in decision.scores),
        "tie": len(decision.favoured) > 1,
    }
    return [doubt for doubt, holds in doubts.items() if holds]


def decision_card(run: RunReview, decision: Decision, link: Link) -> Markup:
    sentence = sentence_of(decision)
    if not (decision.stated and decision.choice):  # It begins with our words, not the author's.
        sentence = sentence[:1].upper() + sentence[1:]
    header = spaced(
        tag("h3", spaced(sentence, *(tag("span.badge.warning", doubt) for doubt in doubts_about(decision)))),
        tag("span.caption.quiet", place(run.path, run.line, link), " ", tag("a", run.caption, href=f"#{run.anchor}")),
    )
    parts = spaced(tag("header", header), (facts(_facts(decision)), _scores(decision)) if decision.scores else "")
    return tag("article.item.decision", parts, id=f"decision-{run.anchor}", data_run=run.anchor)


def _facts(decision: Decision) -> Iterator[tuple[str, str]]:
    yield "author chose", decision.choice if decision.stated and decision.choice else "no option is named as chosen"
    yield "scores favour", ", ".join(decision.favoured) + " (lower is better)" * decision.lowest_wins
    if decision.flips:
        yield "would flip it", " ".join(f"{flip_in_words(flip)}." for flip in decision.flips)


def _scores(decision: Decision) -> Content:
    has_written = any(score.written for score in decision.scores)

    def row(score: Score, share: float) -> list[Content]:
        marks = {"chosen": score.chosen and decision.stated, "best score": score.favoured}
        name = spaced(score.option, *(tag("span.badge.info", mark) for mark, holds in marks.items() if holds))
        written = tag("b.error", f"✗ {score.written}") if score.is_wrong else score.written
        total = bar(share, "chosen" if score.favoured else "plain"), figure(score.total)
        return [name, total, *[written] * has_written]

    titles = ["Option", "Right total", *["As written"] * has_written]
    return table(titles, list(map(row, decision.scores, bars_of(decision))))
