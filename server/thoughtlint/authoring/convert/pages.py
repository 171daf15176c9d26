"""Converts the protocols whose Markdown is read as one subject. Each gets all the text up to the next."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from thoughtlint.engine.declarations import DocumentInfo
from thoughtlint.engine.markdown_reader import MarkdownReader, all_subjects
from thoughtlint.grammar.builtin import NAMES
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.record import Record
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.converting import PageConverter
from thoughtlint.protocols.packages import package_module
from thoughtlint.text.source import start_of_line
from thoughtlint.writing.convert.values import Data

PAGE_CONVERTERS: dict[str, PageConverter] = {
    name: found for name in NAMES if (found := getattr(package_module(name, "convert"), "PAGE_CONVERTER", None))
}


def page_records(subjects: Sequence[Subject]) -> list[Subject]:
    ours = (subject for subject in subjects if subject.grammar.base in PAGE_CONVERTERS)
    return [part for subject in ours for part in (subject, *subject.parts) if isinstance(part, Record)]


def read_pages(text: str, info: DocumentInfo) -> list[tuple[Grammar, Data]]:
    classes = tuple(converter.page_class for converter in PAGE_CONVERTERS.values())
    pages = [it for it in all_subjects(MarkdownReader(info).read(text), info) if isinstance(it, classes)]
    cuts = [0, *(start_of_line(text, page.extent.start) for page in pages[1:]), len(text)]
    return [
        (page.grammar, PAGE_CONVERTERS[page.grammar.base].to_data(page, text, cuts[at], cuts[at + 1]))
        for at, page in enumerate(pages)
    ]


def write_page(grammar: Grammar, values: Any, info: DocumentInfo, *, alone: bool) -> str:
    """Among several, a title shows where each begins."""

    def read_back(text: str) -> list[Data]:
        return [read for _, read in read_pages(f"{text}\n", info)]

    page = PAGE_CONVERTERS[grammar.base].to_markdown(values, grammar, read_back)
    return f"# {grammar.title}\n\n{page}" if page and not (alone or page.startswith(("# ", "---"))) else page
