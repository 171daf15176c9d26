"""The formats, in the order in which they are asked."""

from thoughtlint.transcripts.formats import claude_code

FORMATS = (claude_code.FORMAT,)
