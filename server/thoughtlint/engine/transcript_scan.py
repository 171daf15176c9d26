"""The cheap scan for transcripts, so that no other file loads their readers."""

from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.limits import SAMPLE
from thoughtlint.text.patterns import lazy

_OPENS_AS_JSON = lazy(r'\s*+(?:\[\s*+)*+\{\s*+"')
_KEY = lazy(
    r'"(?:role"|session(?:Id|_id)"|payload"|thread\.started|item\.completed|gen_ai\.|ATIF-|projectHash"'
    r'|resource(?:Spans|Logs)"|output_text"|function_call"|reasoning"'
    r'|tool_calls"|custom_tool_call"|mcp_call"|parentUuid")'
)


def might_be_transcript(text: str, format: Format) -> bool:
    """What is piped in, or saved as a log, is taken for Markdown, and may be JSON all the same."""
    if format not in (Format.JSON, Format.JSONL):
        if text[:1] not in "{[" or not _OPENS_AS_JSON.match(text):
            return False
        if not text[-SAMPLE:].rstrip().rpartition("\n")[2].lstrip().startswith(tuple('{}[]"')):
            return False
    return _KEY.search(text, 0, SAMPLE) is not None


def might_be_agent_log(text: str, name: str, format: Format) -> bool:
    """A Markdown document that quotes such a log is no log."""
    is_plain = format is Format.MARKDOWN and not name.lower().endswith((".md", ".markdown", ".mdx"))
    return is_plain and "> Entering new " in text
