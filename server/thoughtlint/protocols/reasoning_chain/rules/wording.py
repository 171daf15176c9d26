"""Comparing claims. A paraphrase is honest, so each test wants a sign that no paraphrase gives."""

from thoughtlint.text.words import clauses, is_english, mentions, sentences, share, stems, words

_LIMITS = ("except", "excluding", "unless", "provided", "only if", "only for", "only when", "as long as", "apart from")
_ANY_LIMIT = (*_LIMITS, "only", "if", "when", "but", "without", "other than", "while", "once")
_POINTERS = ("unchanged", "original*", "as stated", "as written", "as given", "same", "above", "claim")
_CHANGE = ("modif*", "revis*", "narrow*", "amend*", "final*", "surviv*", "not", "instead", "replac*", "supersed*")
_LEAVING = ("from", "off", "replac*", "drop*", "retir*", "leav*", "not", "than", "over", "instead", "beat*", "no")
_AGAINST = ("not", "no", "isn", "unnecessary", "unneeded", "overkill", "worse", "los*", "reject*", "fail*", "too")
_STAND_INS = ("s1", "ac", "validated", "winn*", "option", "see", "stage", "step", "gate", "adapter")
_OPENING = 3  # Words that two claims must start with alike, for one to pass for the other.
_NEAR = 0.85


def holds(text: str, part: str) -> bool:
    """Word for word."""
    return f" {' '.join(words(part))} " in f" {' '.join(words(text))} "


def is_original(written: str, original: str, final: str) -> bool:
    """Whether it is the claim as it stood, with nothing of what modified it."""
    if final and holds(written, final) and not (holds(original, final) and words(written) == words(original)):
        return False
    if words(written) == words(original):
        return True
    found, before, after = stems(written), stems(original), stems(final)
    if not after - before or found & (after - before) or mentions(" ".join(found - before), _CHANGE):
        return False
    return bool(before) and min(share(found, before), share(before, found)) >= _NEAR and len(found - before) < 2


def points_to_original(written: str) -> bool:
    return len(words(written)) < 8 and mentions(written, ("original claim",)) and not mentions(written, _CHANGE)


def changes_a_number(written: str, claim: str) -> bool:
    found, wanted = stems(written), stems(claim)
    swapped = any(map(str.isdigit, found - wanted)) and any(map(str.isdigit, wanted - found))
    return swapped and all(map(str.isdigit, found ^ wanted))


def is_rewritten(written: str, claim: str) -> bool:
    """It has another number, or a limit that the claim lacks, or starts as the claim and then says something else."""
    if changes_a_number(written, claim):
        return True
    found, wanted = stems(written), stems(claim)
    statement = next(iter(sentences(written.partition("(")[0])), "")  # Without any remark after it.
    if mentions(statement, _LIMITS) and not mentions(claim, _ANY_LIMIT) and share(wanted, found) > 0.5:
        return True
    if mentions(written, _POINTERS) or holds(written, claim) or words(written)[:_OPENING] != words(claim)[:_OPENING]:
        return False
    return len(found - wanted) > 3 and max(share(found, wanted), share(wanted, found)) < 0.4


def is_unrelated(written: str, claim: str, known: set[str], most_kept: float) -> bool:
    """It keeps little of the claim, and half of it is words that the run, whose stems are `known`, has not used."""
    statement = next(iter(sentences(written.partition("(")[0])), "")
    found = stems(statement)
    if mentions(written, (*_POINTERS, *_STAND_INS)) or not is_english(written) or not is_english(claim):
        return False
    new, kept = found - known - stems(claim), share(stems(claim), stems(written))
    return len(new) > 3 and 2 * len(new) >= len(found) and kept <= most_kept and len(stems(claim)) > 3


def seems_another(written: str, claim: str) -> bool:
    """It may as well be a free paraphrase."""
    found = stems(written)
    return len(found - stems(claim)) > 1 and not holds(written, claim) and not mentions(written, _POINTERS)


def argues_for(claim: str, option: str, rival: str) -> bool:
    """Whether the claim names the option, not as what is given up, and has nothing of the rival's name."""
    own, rivals = _name_stems(option), _name_stems(rival)
    if not own - rivals or not rivals - own or stems(claim) & (rivals - own):
        return False
    for clause in clauses(claim):
        said = words(clause)
        first = next((at for at, word in enumerate(said) if stems(word) & (own - rivals)), None)
        if first is not None and share(own, stems(clause)) > 0.6:
            before, after = " ".join(said[max(first - 3, 0) : first]), " ".join(said[first : first + 5])
            return not mentions(before, _LEAVING) and not mentions(after, _AGAINST)
    return False


def names(text: str, option: str) -> bool:
    return share(_name_stems(option), stems(text)) > 0.6


def _name_stems(option: str) -> set[str]:
    """Without its letter, or a remark in brackets."""
    found = stems(option.partition("(")[0]) or stems(option)
    return {stem for stem in found if len(stem) > 1} - stems("option") or found
