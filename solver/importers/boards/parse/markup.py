"""XML as a tree. Entities and outside references are refused, so nothing is ever fetched."""

import re
from xml.parsers import expat

from solver.errors import SolverError
from solver.files.json_text import MAX_NESTING, too_deep
from solver.importers.boards.tree import Dialect, Document, Node, typed

_SCRIPT_TAG = re.compile(r"<(/?)script\b[^<>]{0,500}>", re.IGNORECASE)


def parse_xml(text: str) -> Document:
    """An attribute and a child element are the same thing here."""
    parser, stack = expat.ParserCreate(), [Node()]
    texts: list[list[str]] = [[]]
    comments: dict[int, str] = {}
    skipped = text[: len(text) - len(text.lstrip())].count("\n")  # XML may not open with any.

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber + skipped
        own = {key: value for key, value in attributes.items() if not re.match("xmlns|xsi:", key)}
        parts = [Node(key, typed(value), line=line) for key, value in own.items()]
        stack[-1].parts.append(Node(tag.rpartition(":")[2], parts=parts, line=line))
        stack.append(stack[-1].parts[-1])
        texts.append([])
        if len(stack) > MAX_NESTING + 1:
            raise too_deep()

    def end(_: str) -> None:
        node, words = stack.pop(), "".join(texts.pop()).strip()
        if words and node.parts:
            node.parts.append(Node("to" if words.isdigit() else "text", words, line=node.line))
        elif words:
            node.value = typed(words)
        _open_entry(node)

    def refuse(*_: object) -> None:
        raise SolverError("XML with a DOCTYPE or entities is not read. Remove that declaration.")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda words: texts[-1].append(words)
    parser.CommentHandler = lambda words: comments.update(
        {parser.CurrentLineNumber + skipped: words}
    )
    parser.StartDoctypeDeclHandler = refuse
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        cause = f"{expat.ErrorString(error.code)}, at line {error.lineno + skipped}"
        raise SolverError(f"This is not valid XML: {cause}.") from None
    return Document(stack[0], Dialect.DATA, comments)


def _open_entry(node: Node) -> None:
    """<entry key="62" value="19"/> is 62: 19."""
    fields = {part.name: part.value for part in node.parts}
    key = fields.get("key", fields.get("name"))
    value = next((fields[name] for name in ("value", "text", "to") if name in fields), None)
    if len(node.parts) == 2 and key and value is not None:
        node.name, node.value, node.parts = str(key), value, []


def scripts_in(page: str) -> str:
    """The source code in a web page, on its own lines."""
    kept, is_inside = [], False
    pieces = _SCRIPT_TAG.split(page)
    for piece, slash in zip(pieces[::2], [*pieces[1::2], "/"], strict=True):
        kept.append(piece if is_inside else "\n" * piece.count("\n"))
        is_inside = not slash
    return "".join(kept)
