"""How a report spells the names of chains and analyses. The scan and the reader go by the same patterns."""

import re

from thoughtlint.text.patterns import lazy

JOINT = r"[ \u00a0_‐‑–-]"
ARROW = r"(?:→|⟶|➜|⇒|-{1,2}>|=>)"
_AND = rf"{JOINT}(?:and|&){JOINT}"
_DASH = "[-‐‑–]"

FULL_NAMES = {
    "AC": rf"adversarial{JOINT}cycles?",
    "DF": rf"downstream{JOINT}forecas(?:ting|ing|ts?)",
    "TA": rf"trade{JOINT}?offs?{JOINT}analysis",
    "AS": rf"assumptions?{JOINT}surfacing",
}
SIGN = lazy(r"(?:AC|DF|TA|AS)(?<![^\W_]..)(?![^\W_]|-?\d)")
ANALYSIS_NAME = lazy("|".join([*(f"(?P<{sign}>(?i:{name}))" for sign, name in FULL_NAMES.items()), SIGN.pattern]))
PATTERN_NAME = lazy(rf"(?:validate|assumptions?){_AND}forecast(?![a-z])", re.I)
PIPELINE_NAME = lazy(rf"(?<![^\W_])(?<!{_DASH})(?:[AT]{_DASH}V{_DASH}F|T{_DASH}V)(?![^\W_]|{_DASH}\w)", re.I)
# With spaces, or none, the letters are a name only beside a word such as Pipeline.
BARE_PIPELINE_NAME = lazy(
    r"(?:pipeline|chain|pattern)[^\w\n]{1,12}(?P<after>[AT] ?V ?F|T ?V)(?!\w|-\w)(?! \w)"
    r"|(?<!\w)(?P<before>[AT] ?V ?F|T V)[*`]{0,3} (?:pipeline|chain)",
    re.I,
)
SHAPE = lazy(rf"(?:AC|TA|AS)[*`]{{0,2}} ?{ARROW} ?(?:[\w ()]{{1,30}}{ARROW} ?)?[*`{{(\[]{{0,2}}(?:AC|DF|TA|AS)\b")
