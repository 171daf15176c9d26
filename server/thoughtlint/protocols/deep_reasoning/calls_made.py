"""What a turn's audits claim, beside the calls that its transcript shows."""

from collections.abc import Sequence

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.deep_reasoning.ledger import LedgerLine
from thoughtlint.protocols.deep_reasoning.run import DeepRun
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key


class LoggedTool(NamedTuple):
    name: str
    line: LedgerLine  # The first that logs it.
    calls: int


def tools_by_code(grammar: Grammar) -> dict[str, str]:
    return {code: meaning.partition(",")[0] for code, meaning in grammar.terms.items()}


class CallsMade(Subject):
    def __init__(self, runs: Sequence[DeepRun], calls: Sequence[str]) -> None:
        self.grammar = grammar = runs[0].grammar
        # Of several runs in a turn, the record does not show which made a call.
        self.used = runs[0].audit.used if len(runs) == 1 else None
        own_names = {name_key(call.rpartition("__")[2]) for call in calls}
        self.is_whole = own_names.isdisjoint(map(name_key, grammar.words["delegating"]))
        names = {spelling: tool for code, tool in tools_by_code(grammar).items() for spelling in (code, tool)}
        first: dict[str, LedgerLine] = {}
        for line in (line for run in runs if run.ledger for line in run.ledger.lines if line.code in names):
            first.setdefault(names[line.code], line)
        # Each agent puts the server's name before a tool's in its own way.
        keys = [name_key(call).removesuffix("tool") for call in calls]
        self.tools = [
            LoggedTool(tool, line, sum(key.endswith(name_key(tool)) for key in keys)) for tool, line in first.items()
        ]
