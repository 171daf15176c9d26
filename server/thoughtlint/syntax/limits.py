"""How much a file may ask of us."""

MAX_BYTES = 20 * 1024 * 1024
# Of a file that is too large, this much is looked at to tell whether it is ours.
SAMPLE = 1 << 18
MAX_DEPTH = 200
MAX_NODES = 1_000_000
# An alias of a long text costs as much as one of many short ones, so this many characters count as one more node.
CHARACTERS_PER_NODE = 100

TOO_LARGE = f"It is over {MAX_BYTES >> 20} MB"
TOO_DEEP = f"It nests more than {MAX_DEPTH} levels deep"
TOO_MANY_NODES = f"Its aliases expand past {MAX_NODES:,} nodes"
