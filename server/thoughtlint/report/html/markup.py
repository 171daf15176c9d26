"""Building HTML so that a user's text stays text."""

from collections.abc import Iterable, Sequence
from html import escape

from thoughtlint.text.printable import printable
from thoughtlint.text.words import counted


class Markup(str):
    """Text that is HTML already. Any other text is escaped on its way into an element."""


Content = str | int | Iterable["Content"]


def markup(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str | int):
        return escape(printable(str(content)))
    return "".join(map(markup, content))


def tag(selector: str, *content: Content, **attributes: str | int | None) -> Markup:
    """`tag("p.note", text, data_line=3)` gives `<p class="note" data-line="3">…</p>`. None leaves an attribute out."""
    name, *classes = selector.split(".")
    opening = f'{name} class="{" ".join(classes)}"' if classes else name
    for key, value in attributes.items():
        if value is not None:
            opening += f' {key.replace("_", "-")}="{markup(value)}"'
    return Markup(f"<{opening}>" if name == "input" else f"<{opening}>{markup(content)}</{name}>")


def spaced(*parts: Content) -> Markup:
    """So that copied, searched and spoken words do not run together."""
    return Markup(" ".join(filter(None, map(markup, parts))))


def facts(pairs: Iterable[tuple[str, Content]]) -> Markup:
    rows = markup((tag("dt", label), " ", tag("dd", text), " ") for label, text in pairs)
    return tag("dl", Markup(rows)) if rows else Markup()


def folded(label: str, *content: Content) -> Markup:
    return tag("details", tag("summary", label), " ", content)


def table(titles: Sequence[str], rows: Sequence[Sequence[Content]], shown: int = 12) -> Content:
    """Each cell carries its title, since a narrow screen stacks the cells of a row. Rows after `shown` are folded."""

    def row(name: Content, *cells: Content) -> Markup:
        labelled = (tag("td", cell, data_title=title) for title, cell in zip(titles[1:], cells, strict=True))
        return tag("tr", spaced(tag("th", name, scope="row"), *labelled))

    def part(rows: Sequence[Sequence[Content]]) -> Markup:
        head = tag("thead", tag("tr", (tag("th", _breakable(title), scope="col") for title in titles)))
        return tag("table", head, tag("tbody", (row(*cells) for cells in rows)))

    rest = rows[shown:]
    return part(rows[:shown]), folded(counted(len(rest), "more row"), part(rest)) if rest else ""


def _breakable(name: str) -> Markup:
    """A browser would break `COMPLEXITY_ASSESSMENT` at any letter, and not at its underscore."""
    return Markup(markup(name).replace("_", "_<wbr>"))


def bar(share: float, kind: str = "plain") -> Markup:
    filled = tag("rect", width=f"{max(share, 0):.1%}", height="100%")
    return tag(f"svg.bar.{kind}", filled, aria_hidden="true")


def paged(items: Sequence[Markup]) -> Markup:
    """The script shows a few items at a time, of those that the filters leave."""
    left, more = tag("p.filtered.quiet", hidden=""), tag("button.more", hidden="")
    return tag("div.list", left, Markup("\n".join(items)), more) if items else Markup()
