"""Which numbered phases share a count."""

from thoughtlint.grammar.model import Grammar, PhaseSpec


def counted_with(spec: PhaseSpec, grammar: Grammar) -> PhaseSpec:
    """The phase that opens each step of this one's count. A loop counts its rounds, and any other phase itself."""
    loop = grammar.loop_of(spec)
    return loop.phases[0] if loop else spec
