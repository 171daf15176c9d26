"""What a text says for a choice: nothing, that it has the best total, or something else."""

from collections import Counter
from collections.abc import Iterable, Sequence

from thoughtlint.model.items import Field
from thoughtlint.model.matrix import Matrix, Option
from thoughtlint.model.run import Phase
from thoughtlint.reading.tables.markup import wording
from thoughtlint.reading.tables.naming import Meanings, chosen_phrases, title_of
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import mentions, sentences, stems

KIND_OF_TOTAL = r"(?:(?:weighted|overall|total|composite|final|combined|aggregate|average) ){0,3}"
# What may follow a total that is the whole table's. "On cost" and "of the rest" may not.
OF_THE_TABLE = (
    r"(?:overall|in total|of (?:all|the (?:two|three|four|five|\d))(?: options| approaches)?"
    r"|(?:of|among) (?:all |the |all the )(?:options|approaches|candidates|alternatives)"
    r"|(?:in|on) (?:the|our) (?:\w+ ){0,2}(?:matrix|table|evaluation|comparison|analysis|scoring|criteria)"
    r"(?: above| below)?)"
)
_TOP = lazy(
    r"(?i)\b(?:(?:scor|rank|rat|total)(?:e?s|ed|ing) (?:the )?(?P<after>highest|higher|best|top|first|lowest|lower)"
    rf"|(?P<before>highest|higher|best|top|lowest|lower)[- ]{KIND_OF_TOTAL}(?:scor(?:er?|ing)|total|rank(?:ed|ing)?)"
    r"(?: option| approach)?|its (?:\w+ )?(?:score|total)(?: \([\d.,/]{1,12}\))? is (?:the )?(?:highest|best)"
    r"|(?:comes|came) out (?:on top|best|ahead)|(?:wins|won|tops|leads) (?:the matrix|on points))"
    rf"(?: {OF_THE_TABLE})?(?=(?: ?\([^()]{{0,60}}\))?+\s*(?:$|[,:)–—-]|and\b|(?:at|of|with) (?:a |\d)|\d))"
)
_BEHIND = lazy(
    rf"(?i)\b(?:(?:lower|lowest|worse) {KIND_OF_TOTAL}(?:score|total)|scor(?:es|ed) (?:lower|lowest|less|worse))"
)
_RESERVATIONS = (
    *("although", "though", "despite", "in spite", "but", "however", "yet", "while", "whereas", "even", "not", "never"),
    *("isn't", "doesn't", "didn't", "wasn't", "second", "2nd", "third", "next", "remaining", "rest", "left"),
    *("viable", "eligible", "exclud*", "without", "except", "apart", "aside", "after", "once", "when", "if", "would"),
    *("adjust*", "reweight*", "re-weight*", "unweighted", "overrid*", "overrul*", "ignor*", "regardless", "under"),
)
_ARGUING = (
    *("because", "since", "although", "though", "despite", "in spite", "but", "however", "due to", "reason*", "why"),
    *("rationale", "justif*", "ruled out", "rules out", "veto*", "disqualif*", "overrid*", "overrul*", "outweigh*"),
    *("cannot", "can't", "must", "fail*", "lack*", "leader", "top scorer", "highest", "higher"),
)
_REASON_LABELS = ("reason*", "rationale", "justification", "why", "because")
# Words that state a choice or a total, and so give no reason for it.
_STATING = stems(
    "decision decided choice choose chose chosen select selected selection winner wins recommend recommended "
    "recommendation verdict final outcome option approach adopt pick go going proceed over instead rather "
    "reason rationale why since therefore score scored scores total weighted overall points out vs versus against "
    "lower lowest less worse rejected discarded runner second third place rank yes status accepted"
)
# Words that may stand between a choice and what is said of its total.
_LINKING = stems(
    "had having got gets earned achieves achieved received reached wins won leads comes came out ahead highest best "
    "top clearly easily also due thanks based given"
)
_LAST_CLAUSE = lazy(r"(?is)^.*(?:[,;:.–—]\s|\s-\s|—|\b(?:because|since|as|and|which)\s)")
_OPEN_END = lazy(r"(?:[,(]|\b(?:the|a|of|on|in|for|with|and|but|than|over|because|although|while))$")
_MOST_WRAPS = 12
_LONGEST = 1000  # Of a line, in characters.


def prose_of(phase: Phase) -> list[Value]:
    passage = phase.passage
    if passage is None:
        return []
    return [passage.header.line.value(passage.header.body_at), *prose_in(passage.lines)]


def prose_in(lines: Iterable[Line]) -> list[Value]:
    return [line.value(line.content_at) for line in lines if line.kind in (Kind.TEXT, Kind.HEADING, Kind.INDENTED)]


def wrapped(lines: Iterable[Value]) -> list[list[Value]]:
    """Lines that share a sentence are kept together."""
    groups: list[list[Value]] = []
    for line in (line for line in lines if line.text):
        last = groups[-1][-1].text if groups and len(groups[-1]) < _MOST_WRAPS else "."
        goes_on = line.text[0].islower() or line.text[0] in "(0123456789" or _OPEN_END.search(last[-20:])
        if last.rstrip("*_").endswith((".", "!", "?")) or not goes_on:
            groups.append([])
        groups[-1].append(line)
    return groups


def joined(lines: Iterable[Value]) -> str:
    return " ".join(line.text for line in lines)[:_LONGEST]


class Argument:
    """Reads what is said about one chosen option of a matrix."""

    def __init__(self, matrix: Matrix, chosen: Option) -> None:
        self.matrix = matrix
        self.chosen = chosen
        self.leader = matrix.leader_over(chosen)
        self.meanings = Meanings(matrix.options)
        self._known = _STATING.union(*(stems(option.name.text) for option in matrix.options))
        titles = {option: title_of(option.name.text) - _STATING - _LINKING for option in matrix.options}
        uses = Counter(word for title in titles.values() for word in title)
        self._owners = {word: option for option in titles for word in titles[option] if uses[word] == 1}

    def named_in(self, text: str) -> set[Option]:
        """In full, or by a word that no other option has."""
        by_a_word = {self._owners[word] for word in stems(text) if word in self._owners and not word.isdigit()}
        return by_a_word.union(self.meanings.named(f"{text}."))

    def statement_in(self, lines: Sequence[Value], field: Field | None) -> list[Value]:
        """The lines that make the choice or are labelled as its reason, and those that speak of it alone."""
        return [
            line
            for group in wrapped(lines)
            if (field is not None and field.extent.touches(group[0].span.end)) or self._states_choice(joined(group))
            for line in group
        ]

    def _states_choice(self, line: str) -> bool:
        text = wording(line)
        label, colon, _ = text.partition(":")
        if colon and len(label.split()) < 3 and mentions(label, _REASON_LABELS):
            return True
        chooses = any(self.meanings.meant(phrase) is self.chosen for phrase in chosen_phrases(text))
        return chooses or self.named_in(text) == {self.chosen}

    def claims_top(self, statement: Sequence[Value]) -> bool:
        """Whether it says, with no reservation, that the choice has the best total."""
        return any(self._claims_top(wording(joined(group))) for group in wrapped(statement))

    def _claims_top(self, text: str) -> bool:
        if mentions(text, _RESERVATIONS):
            return False
        before = ""
        for sentence in sentences(text):
            if (match := _TOP.search(sentence)) and self._means_best(match["before"] or match["after"] or ""):
                lead = sentence[: match.start()]
                if self.names_criterion(lead.rpartition(" and ")[2]) or not self.keeps_subject(lead):
                    return False
                # As in "the highest-scoring option, Rewrite".
                apposed = sentence[match.end() :].lstrip(",:(–— ").partition(",")[0]
                subjects = self.named_in(before + lead) | (set() if self.says_more(apposed) else self.named_in(apposed))
                return subjects <= {self.chosen}
            before += f"{sentence}. "
        return False

    def keeps_subject(self, lead: str) -> bool:
        """Whether the clause that these words end in brings up nothing but options, so that a total is theirs."""
        clause = _LAST_CLAUSE.sub("", lead, 1)
        return not any(len(stem) > 1 and not stem.isdigit() for stem in stems(clause) - self._known - _LINKING)

    def names_criterion(self, text: str) -> bool:
        found = stems(text) - self._known
        return any(stems(criterion.name) & found for criterion in self.matrix.criteria)

    def _means_best(self, word: str) -> bool:
        is_low = word.lower().startswith("low")
        return self.matrix.lowest_wins or not is_low

    def says_more(self, text: str) -> bool:
        """Whether it does more than name options and their totals."""
        return any(len(stem) > 1 and not stem.isdigit() for stem in stems(wording(text[:_LONGEST])) - self._known)

    def only_compares_totals(self, sentence: str) -> bool:
        return _BEHIND.search(sentence) is not None and not self.says_more(sentence)

    def argues(self, line: str) -> bool:
        """Whether a line that stands apart from the choice may be its reason."""
        text = wording(line[:_LONGEST])
        is_to_the_point = mentions(text, _ARGUING) or not self.named_in(text).isdisjoint((self.chosen, self.leader))
        return (is_to_the_point or not text.isascii()) and self.says_more(text)

    def objects(self, line: str) -> bool:
        """Whether a line before the choice may rule the leader out."""
        text = wording(line[:_LONGEST])
        is_against = mentions(text, (*_ARGUING, "not", "no", "reject*", "only"))
        return is_against and self.leader in self.named_in(text) and self.says_more(text)

    @staticmethod
    def heads_reasons(heading: str) -> bool:
        return mentions(heading, (*_REASON_LABELS, "consequences", "trade-off*", "tradeoff*"))
