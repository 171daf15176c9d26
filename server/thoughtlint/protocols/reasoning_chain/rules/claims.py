"""Reasoning chains: a claim and its verdict agree with the rest of the run."""

from collections.abc import Iterator

from thoughtlint.model.figure import spelt
from thoughtlint.model.findings import Finding, Related
from thoughtlint.model.matrix import Grounds
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.rules.flow import claim_mismatch, original_claims
from thoughtlint.protocols.reasoning_chain.rules.sequence import fed_by, ran
from thoughtlint.protocols.reasoning_chain.rules.wording import (
    argues_for,
    holds,
    is_rewritten,
    is_unrelated,
    names,
    seems_another,
)
from thoughtlint.protocols.reasoning_chain.stages import ADAPTER, GATE, Stage
from thoughtlint.reading.body.filler import is_filler
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.rules.base import also, choices
from thoughtlint.rules.fields import value_invalid
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Span, Value
from thoughtlint.text.words import excerpt, listed, mentions, sentences, stems, words

STATUSES = ("validated", "modified", "refuted", "early-exit")
_RULED_OUT = ("ruled out", "rules out", "disqualif*", "veto*", "overrid*", "overrul*", "unavailable", "refuted")
_REASONS = (
    *_RULED_OUT,
    *("because", "although", "though", "despite", "since", "due to", "instead", "but", "however", "cannot"),
    *("asked", "request*", "directed", "deliberately"),
)


def _cycles(chain: Chain) -> Iterator[tuple[Stage, Value]]:
    """Each AC that gives a status."""
    for stage in chain.analyses:
        if stage.name == "AC" and (status := stage.output.validation_status) and not has_placeholder(status.text):
            yield stage, status


@also(claim_mismatch)
def final_claim_belies_status(chain: Chain) -> Iterator[Finding]:
    originals = original_claims(chain)
    for cycle, status in _cycles(chain):
        final, claims = cycle.output.final_claim, originals[cycle]
        if final is None or not words(final.text) or final in cycle.placeholders or not claims:
            continue
        if has_placeholder(final.text) or is_filler(final.text) or is_filler(claims[0].text):
            continue
        related = [Related(claims[0].span, "The claim")]
        if status.text == "modified" and words(final.text) == words(claims[0].text):
            message = (
                "AC says modified, and its final claim is the original. Write the revised claim, or say validated."
            )
            yield Finding(final.span, message, related=related)
        elif status.text == "validated" and all(_differs(chain, final.text, claim.text) for claim in claims):
            problem = f'AC says validated, and its final claim is not "{excerpt(claims[0].text)}".'
            yield Finding(final.span, f"{problem} Repeat the claim, or say modified.", related=related)
        elif status.text == "validated" and all(seems_another(final.text, claim.text) for claim in claims):
            message = "AC says validated, and its final claim is in other words. Repeat the claim, or say modified."
            yield Finding(final.span, message, related=related, level=Level.INFO)
        elif chain.is_report and _is_left_over(status.text, final.text, claims[0].text):
            message = f"AC says {status.text}, which leaves no final claim. Remove it, or change the status."
            yield Finding(final.span, message, related=[Related(status.span, "AC's status")])
        elif chain.is_report and status.text == "early-exit" and _is_emitted(cycle, final, claims[0]):
            message = "An early exit has no final claim: the gate hands on the original. Remove this one."
            yield Finding(final.span, message, related=[Related(status.span, "AC's status")], level=Level.WARNING)


def _is_emitted(cycle: Stage, final: Value, claim: Value) -> bool:
    """As AC's own output, and with no remark that it is only the original."""
    is_claim = words(final.text) == words(claim.text) or is_unrelated(final.text, claim.text, set(), 1)
    said = (line.raw for line in cycle.lines if line.span.touches(final.span.start))
    return is_claim and any(holds(raw, "final claim") and not mentions(raw, ("unchanged", "original")) for raw in said)


def _is_left_over(status: str, final: str, claim: str) -> bool:
    """A report may repeat here what an early exit passes on, or say what was refuted."""
    if status == "refuted":
        return words(final) == words(claim)
    return status == "early-exit" and is_rewritten(final, claim)


def _differs(chain: Chain, final: str, claim: str) -> bool:
    if chain.is_report:
        return is_rewritten(final, claim)
    return bool(stems(final) - stems(claim)) or mentions(final, ("not",)) != mentions(claim, ("not",))


@also(claim_mismatch)
def loser_tested(chain: Chain) -> Iterator[Finding]:
    handed: dict[Stage, list[Stage]] = {
        stage: [] for stage in chain.analyses if stage.name == "TA"
    }  # The stages from each TA to its first AC.
    for trade_off, stage in fed_by(chain, "TA"):
        takers = handed.setdefault(trade_off, [])
        if (stage.kind == ADAPTER or stage.name == "AC") and not (takers and takers[-1].name == "AC"):
            takers.append(stage)
    for trade_off, takers in handed.items():
        if finding := _loser_among(trade_off, takers):
            yield finding


def _loser_among(trade_off: Stage, takers: list[Stage]) -> Finding | None:
    ranking = trade_off.matrix.ranking if trade_off.matrix else []
    if len(ranking) < 2 or ranking[0][0] == ranking[1][0]:
        return None
    best, winner = ranking[0]
    choice = trade_off.matrix.choice if trade_off.matrix else None
    for claim in filter(None, [*(stage.input.claim for stage in takers), trade_off.winner]):
        for total, option in ranking[1:]:
            if not argues_for(claim.text, option.name.text, winner.name.text):
                continue
            # What TA itself selects is for `selection-not-best` to judge.
            is_judged = choice and choice.option is option and choice.grounds is not Grounds.OTHER
            if is_judged or _gives_a_reason(trade_off, takers, winner.name.text):
                return None
            problem = (
                f"This takes {option.quoted} ({spelt(total)}), but {winner.quoted} wins the trade-off ({spelt(best)})."
            )
            related = [Related(winner.name.span, "The winner")]
            return Finding(claim.span, f"{problem} Take the winner, or say why not.", related=related)
    return None


def _gives_a_reason(trade_off: Stage, takers: list[Stage], winner: str) -> bool:
    """A TA and an AC argue about the winner anyway, so there it takes stronger words than in an adapter."""
    for stage in (trade_off, *takers):
        text, claim = stage.text, stage.input.claim
        if stage.is_directed:
            return True
        if stage.kind == ADAPTER and mentions(text.replace(claim.text, "") if claim else text, _REASONS):
            return True
        phrases = (*_RULED_OUT, "although", "despite") if stage is trade_off else _REASONS
        opening = sentences(text) if stage is trade_off else sentences(text)[:3]
        if any(names(sentence, winner) and mentions(sentence, phrases) for sentence in opening):
            return True
    return False


@also(value_invalid)
def status_invalid(chain: Chain) -> Iterator[Finding]:
    for cycle, status in _cycles(chain):
        last = cycle.output.last_cycle
        if chain.is_report and status.text not in STATUSES and not cycle.placeholders:
            message = f'"{excerpt(status.text)}" is no validation status. Write {listed(STATUSES, "or")}.'
            yield Finding(status.span, message, choices(status.span, STATUSES))
        elif status.text == "validated" and last and last.text != "pass":
            message = "AC says validated, but the claim did not pass its last cycle. Run another, or change the status."
            yield Finding(status.span, message, related=[Related(last.span, "The last cycle")])


@also(value_invalid)
def gate_misreads_status(chain: Chain) -> Iterator[Finding]:
    for cycle, gate in fed_by(chain, "AC"):
        given, read = cycle.output.validation_status, gate.output.validation_status
        if gate.kind == GATE and given and read and given.text != read.text and {given.text, read.text} < {*STATUSES}:
            message = f"The gate routes on {read.text}, but AC says {given.text}. Route on the status that AC gave."
            yield Finding(read.span, message, related=[Related(given.span, "AC's status")])


@also(value_invalid)
def gate_stops_in_vain(chain: Chain) -> Iterator[Finding]:
    """After a refutation, the forecast has the finding."""
    stopped: Span | None = None
    for cycle, stage in fed_by(chain, "AC"):
        if stage.kind == GATE:
            stood = any(cycle.output.has_status(status) for status in STATUSES if status != "refuted")
            stopped = stage.stops if stood and stage.only_stops else None
        elif stopped and stage.name == "DF":
            message = "The gate ends the chain, and the forecast follows. Only a refuted claim stops here; pass it on."
            yield Finding(stopped, message, related=[Related(stage.span, "The forecast")])
            stopped = None


@also(value_invalid)
def path_belies_status(chain: Chain) -> Iterator[Finding]:
    """Where the stages follow the wrong path too, they have the finding."""
    statuses = [status for _, status in _cycles(chain)]
    if chain.path is None or not statuses or (status := statuses[-1]).text not in STATUSES:
        return
    is_refuted = status.text == "refuted"
    is_forecast = any(stage.name == "DF" and ran(stage) for stage in chain.analyses)
    right = "B" if is_refuted else "A"
    if chain.path.text.upper() != right and is_forecast != is_refuted:
        message = f"AC says {status.text}, which is Path {right}. Correct the path, or the status."
        yield Finding(chain.path.span, message, related=[Related(status.span, "AC's status")])
