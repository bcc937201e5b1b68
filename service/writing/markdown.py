"""A players' page, from its Markdown, as BBCode that every engine shows."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from service.forums.dialect import inert
from service.writing.environment import typeset

_INLINE = {"strong": "[b]{}[/b]", "em": "[i]{}[/i]"}
_HEADINGS = {"h1": "[size=150][b]{}[/b][/size]", "h2": "[size=120][b]{}[/b][/size]"}


def as_bbcode(markdown: str) -> str:
    """Its links lead to other pages of the manual, and are left as words."""
    root = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(markdown))
    return "\n\n".join(map(_block, root.children))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "heading":
            return _HEADINGS.get(node.tag, "[b]{}[/b]").format(_words(node))
        case "fence" | "code_block":
            return f"[quote]{inert(node.content.strip())}[/quote]"
        case "blockquote":
            return "[quote]{}[/quote]".format("\n".join(map(_block, node.children)))
        case "bullet_list" | "ordered_list":
            return "\n".join(map(_item, node.children))
        case "table":
            return "\n".join(_rows(node))
    return _words(node)


def _item(node: SyntaxTreeNode) -> str:
    mark = f"{node.info}." if node.info else "•"
    return "{} {}".format(mark, "\n".join(map(_block, node.children)))


def _rows(table: SyntaxTreeNode) -> Iterator[str]:
    """No engine has tables: each row is a line, whose cells bear their column's name."""
    rows = [
        [_words(cell) for cell in row.children] for part in table.children for row in part.children
    ]
    titles, *body = rows
    if len(body) == 1:
        yield " ; ".join(f"{title} : {cell}" for title, cell in zip(titles, *body, strict=True))
        return
    for first, *cells in body:
        named = (
            f"{title[0].lower()}{title[1:]} : {cell}" if title and cells[1:] else cell
            for title, cell in zip(titles[1:], cells, strict=True)
            if cell
        )
        yield f"• [b]{first}[/b] — {' ; '.join(named)}".removesuffix(" — ")


def _words(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return inert(typeset(node.content))
        case "code_inline":
            return f"[i]«\u00a0{inert(node.content)}\u00a0»[/i]"
        case "softbreak" | "hardbreak":
            return " "
    return _INLINE.get(node.type, "{}").format("".join(map(_words, node.children)))
