"""Pipeline state: which of its steps have left a thinking trace."""

from collections import defaultdict
from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.subject import Subject
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.values import first_number
from thoughtlint.text.words import name_key

_NOT_RUN = ("pending", "queued", "todo", "notstarted", "skipped", "waiting", "running", "inprogress")


class Step(NamedTuple):
    name: str
    complexity: float


class Pipeline(Subject):
    def __init__(self, grammar: Grammar, node: Node) -> None:
        self.grammar = grammar
        self.span = node.key_span("pipeline_id")
        self.untraced = list(_untraced(node, tuple(grammar.data.under) if grammar.data else ()))


def read_pipeline(grammar: Grammar, node: Node, declared: bool) -> Pipeline | None:
    if "pipeline_id" not in node.lookup or grammar.data is None:
        return None
    holders = [node, *(step for _, step in _steps(node))]
    ours = declared or any(key in holder.lookup for holder in holders for key in grammar.data.under)
    return Pipeline(grammar, node) if ours else None


def _steps(node: Node) -> Iterator[tuple[str, Node]]:
    for key in ("steps", "step"):
        if (steps := node.get(key)) is None:
            continue
        if steps.shape is Shape.SCALAR:
            yield steps.text, node
        elif key == "steps" and steps.shape is Shape.MAPPING:
            yield from ((name, pair.value) for name, pair in steps.lookup.items())
        else:
            for step in steps.items or [steps]:
                yield step.word("name") or step.word("step") or step.word("id"), step


def _traces(node: Node, keys: tuple[str, ...]) -> list[tuple[str, Node]]:
    """Each trace, with the step that it says it is for."""
    found = []
    for holder in filter(None, map(node.get, keys)):
        if holder.pairs and "phases" not in holder.lookup:
            found += [(name, pair.value) for name, pair in holder.lookup.items()]
        elif holder.pairs or holder.items or (holder.text and not holder.is_null):
            found += [
                (trace.word("step") or trace.word("metadata", "step"), trace) for trace in holder.items or [holder]
            ]
    return found


def _untraced(node: Node, keys: tuple[str, ...]) -> Iterator[Step]:
    shared = _traces(node, keys)
    by_name: dict[str, list[int]] = defaultdict(list)
    for place, (name, trace) in enumerate(shared):
        for key in {name_key(name), name_key(trace.word("task_id"))}:
            by_name[key].append(place)
    claimed: set[int] = set()
    waiting = []
    for name, step in _steps(node):
        if (step is not node and _traces(step, keys)) or name_key(step.word("status")) in _NOT_RUN:
            continue
        own = set(by_name.pop(name_key(name), ())) - claimed
        claimed |= own
        complexity = first_number(step.word("complexity") or step.word("metadata", "complexity"))
        if not own and complexity is not None:
            waiting.append(Step(name, complexity))
    # A trace that names no step may be for any of them.
    spare = sum(not name and place not in claimed for place, (name, _) in enumerate(shared))
    yield from sorted(waiting, key=lambda step: -step.complexity)[spare:]
