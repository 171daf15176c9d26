"""The steps of an episode."""

import re

from thoughtlint.model.run import Phase
from thoughtlint.text.patterns import lazy

QUESTION, THOUGHT, ACTION, OBSERVATION = "Question", "Thought", "Action", "Observation"
_PAGE = lazy(r"\W{0,3}(?:result|page) (\d{1,6}) ?(?:/|of) ?(\d{1,6})", re.I)


def has_next_page(observation: Phase) -> bool:
    """`(Result 1/5)`: the same action then gives the next one."""
    page = _PAGE.match(observation.text)
    return page is not None and int(page[1]) < int(page[2])
