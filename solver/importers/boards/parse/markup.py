"""XML as a tree, and the scripts of a web page. XML entities are refused, so nothing is fetched."""

import re
from xml.parsers import expat

from solver.errors import SolverError
from solver.files.json_text import MAX_NESTING, too_deep
from solver.importers.boards.tree import Dialect, Document, Node, truth_or_text

# <script type="module"> or </script>. The group holds the slash.
_SCRIPT_TAG = re.compile(r"<(/?)script\b[^<>]{0,500}>", re.IGNORECASE)


def parse_xml(text: str | bytes) -> Document:
    """The tree of an XML text, in which attributes and child elements are both parts."""
    parser = expat.ParserCreate()
    stack = [Node()]  # The open elements, under the root.
    texts: list[list[str]] = [[]]  # The pieces of text in each of those.
    comments: dict[int, str] = {}
    body = text.lstrip()  # XML may not open with blank lines.
    skipped_lines = len(text.splitlines()) - len(body.splitlines())

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber + skipped_lines
        parts = [
            Node(key, truth_or_text(value), line=line)
            for key, value in attributes.items()
            if not key.startswith(("xmlns", "xsi:"))
        ]
        element = Node(tag.rpartition(":")[2], parts=parts, line=line)
        stack[-1].parts.append(element)
        stack.append(element)
        texts.append([])
        if len(stack) > MAX_NESTING + 1:
            raise too_deep()

    def end(_: str) -> None:
        element = stack.pop()
        words = "".join(texts.pop()).strip()
        if words and element.parts:  # <snake from="62">19</snake>
            name = "to" if words.isdigit() else "text"
            element.parts.append(Node(name, words, line=element.line))
        elif words:
            element.value = truth_or_text(words)

    def comment(words: str) -> None:
        comments[parser.CurrentLineNumber + skipped_lines] = words

    def refuse(*_: object) -> None:
        raise SolverError("XML with a DOCTYPE or entities is not read. Remove that declaration.")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda words: texts[-1].append(words)
    parser.CommentHandler = comment
    parser.StartDoctypeDeclHandler = refuse
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        cause = f"{expat.ErrorString(error.code)}, at line {error.lineno + skipped_lines}"
        raise SolverError(f"This is not valid XML: {cause}.") from None
    except (LookupError, ValueError) as error:
        if isinstance(error, SolverError):
            raise
        raise SolverError(
            "This XML is in an encoding that is not read. Save it as UTF-8."
        ) from None
    return Document(stack[0], Dialect.DATA, comments)


def scripts_in(page: str) -> str:
    """The source code in a web page. The rest is left blank, so that lines keep their numbers."""
    kept = []
    is_inside = False
    pieces = _SCRIPT_TAG.split(page)
    for piece, slash in zip(pieces[::2], [*pieces[1::2], "/"], strict=True):
        kept.append(piece if is_inside else "\n" * piece.count("\n"))
        is_inside = not slash
    return "".join(kept)
