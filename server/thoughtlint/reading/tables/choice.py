"""Which option of a matrix was chosen, by a selected row or a `Decision:` line, and on what grounds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from thoughtlint.model.matrix import Choice, Grounds, Matrix, Option
from thoughtlint.reading.body.choices import split_quoted
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.tables.figures import read_figure
from thoughtlint.reading.tables.grounds import Argument, prose_in, wrapped
from thoughtlint.reading.tables.markup import wording
from thoughtlint.reading.tables.naming import HEDGES, Meanings, chosen_phrases, selects, title_of
from thoughtlint.reading.tables.quotes import quotes_in
from thoughtlint.reading.tables.surroundings import Surroundings
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.words import mentions, name_key, stems, words

_NAME_END = lazy(r"(?i)[,;]|\.(?:\s|$)|\s[-–—]\s|—|\s(?:because|since|as|over|rather|instead|due)\s")
_REMARK = lazy(r"\(.*")
_GOES_ON = lazy(r"\W{0,3}(?:It|Its|Scores?|Total|Highest|Best|Top)\b")
_MARKS = "✅✓✔⭐🏆"
_LONGEST_NAME = 200
_MOST_LINES_BETWEEN = 4  # The table and its `Decision:` line. The reason under that is then still in sight.


def option_meant(text: str, matrix: Matrix) -> Option | None:
    """The one option that a statement of the choice opens with."""
    text = wording(text[:_LONGEST_NAME])
    quoted = split_quoted(text)
    name = quoted[0] if quoted else text[:3] + _NAME_END.split(text[3:], 1)[0]
    exact = [option for option in matrix.options if name_key(option.name.text) == name_key(name)]
    if len(exact) == 1:
        return exact[0]
    meanings, bare = Meanings(matrix.options), _REMARK.sub("", name)
    found = meanings.meant(next(chosen_phrases(name), name))
    if found is None and not mentions(name, HEDGES):
        # A short form of its name.
        longer = [option for option in matrix.options if set() < stems(bare) <= stems(option.name.text)]
        found = longer[0] if len(longer) == 1 else None
    if found is None:
        return None
    others = (option for option in meanings.named(f"{bare}.") if option is not found)
    is_mixture = any(not set() < title_of(option.name.text) <= title_of(found.name.text) for option in others)
    return None if is_mixture else found


def argued(
    argument: Argument, span: Span, statement: Sequence[Value], reasons: Iterable[Value], *, argued_nearby: bool
) -> Choice:
    """`statement` makes the choice, and whatever `reasons` say is taken as said for it."""
    texts = [line.text for line in (*statement, *reasons)]
    if argument.claims_top(statement):
        grounds = Grounds.TOP_SCORE
    elif argued_nearby or any(argument.says_more(text) or has_placeholder(text) for text in texts):
        grounds = Grounds.OTHER
    else:
        grounds = Grounds.NONE
    return Choice(argument.chosen, span, grounds, quotes_in(statement, argument))


def table_choice(matrix: Matrix, around: Surroundings) -> Choice | None:
    if len(matrix.options) < 2:
        return None
    return _decision_line(matrix, around) or _selected_row(matrix, around)


def remarks_in(argument: Argument) -> Iterator[Value]:
    """The words that the table has for the choice and for the leader, such as a status or a note."""
    matrix = argument.matrix
    for option in filter(None, (argument.chosen, argument.leader)):
        scores = {cell.written.span.start for cell in option.cells}
        own_row = next((line for line in matrix.lines[1:] if line.whole.touches(option.name.span.start)), None)
        if own_row:
            cells = list(own_row.cells)
        else:
            heads = [cell.span.start for cell in matrix.lines[0].cells]
            at = heads.index(option.name.span.start)
            cells = [cell for line in matrix.lines[1:] for cell in line.cells[at : at + 1]]
        yield from (cell for cell in cells if cell.span.start not in scores or read_figure(cell) is None)


def _decision_line(matrix: Matrix, around: Surroundings) -> Choice | None:
    below = around.below
    for at, line in enumerate(below[: _MOST_LINES_BETWEEN + 1]):
        stated = _stated(line, matrix)
        if stated is None and line.level and not _is_label(line.content, matrix):
            return None
        if stated is None or (option := option_meant(stated.text, matrix)) is None:
            continue
        argument, after = Argument(matrix, option), below[at + 1 :]
        reasons = prose_in(takewhile(lambda line: not line.level, after))
        statement = wrapped([stated, *reasons])[0]
        rest = reasons[len(statement) - 1 :]
        statement += [line for line in rest[:1] if _GOES_ON.match(line.text)]
        statement += argument.statement_in([line for line in rest if line not in statement], None)
        leads_on = any(line.kind in (Kind.HEADER_ROW, Kind.FENCED) for line in after[:1])
        nearby = leads_on or _argued_around(argument, around._replace(below=(*below[:at], *after)))
        return argued(argument, line.span, statement, [*reasons, *remarks_in(argument)], argued_nearby=nearby)
    return None


def _is_label(text: str, matrix: Matrix) -> bool:
    return " ".join(word for word in words(text) if not word.isdigit()) in matrix.grammar.words["choice"]


def _stated(line: Line, matrix: Matrix) -> Value | None:
    label = line.label
    return label.value if label and label.value.text and _is_label(label.name.text, matrix) else None


def _argued_around(argument: Argument, around: Surroundings) -> bool:
    if any(argument.objects(line.shown) for line in around.above):
        return True
    return any(
        argument.argues(line.shown) or (line.level and argument.heads_reasons(line.shown)) for line in around.below
    )


def _selected_row(matrix: Matrix, around: Surroundings) -> Choice | None:
    selected = [option for option in matrix.options if _is_selected(option, matrix)]
    if len(selected) != 1:
        return None
    argument = Argument(matrix, selected[0])
    statement = argument.statement_in(prose_in(takewhile(lambda line: not line.level, around.below)), None)
    nearby = _argued_around(argument, around)
    return argued(argument, selected[0].span, statement, remarks_in(argument), argued_nearby=nearby)


def _is_selected(option: Option, matrix: Matrix) -> bool:
    if option.status and selects(option.status.text, matrix.grammar):
        return True
    tags = f"{option.name.text} {option.total_cell.text if option.total_cell else ''}"
    return bool(selects(tags, matrix.grammar)) or any(mark in tags for mark in _MARKS)
