"""Tells a text's format by its content, and parses it. A README may hold several."""

import re
from itertools import islice
from typing import Any

from solver.errors import LimitError, SolverError
from solver.files.draft import Draft
from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.parse.code.parser import parse_source
from solver.importers.boards.parse.markup import parse_xml, scripts_in
from solver.importers.boards.parse.text.lines import COMMENT
from solver.importers.boards.parse.text.parser import parse_text
from solver.importers.boards.tree import Dialect, Document, Node, tree_of
from solver.importers.boards.words import kinds_in
from solver.importers.syntax import NotOneValueError, parse_json, parse_yaml

MAX_FENCES = 100

_LEADING_COMMENTS = re.compile(r"(?:\s+|(?://|#)[^\n]*|/\*.*?\*/)*+", re.DOTALL)
_FENCE = re.compile(r"^[ \t]{0,8}(?:`{3,9}|~{3,9})[\w+#. -]{0,30}$", re.MULTILINE)
_UNDERLINE = re.compile(r"^\|? ?:?-{3,99}:? ?\|[ |:-]*+$", re.MULTILINE)  # Of a Markdown table.
_WEB_PAGE = re.compile(r"(?i)\s*+(?:<!--[^>]*+>\s*+)*+<(?:!doctype html|html|body|script|template)")
_SECTION_OR_LINK = re.compile(r"\[{1,2}[^\W\d][\w .-]{0,40}\]{1,2}[ \t]*\n|\[[^]]{1,99}\]\(")
_ROW = re.compile(r"(?:[^,;\t=\[{(]{0,200}[,;\t] ?)?\d+[,;\t] ?\d+ ?(?:[,;\t]|$)")
_DECLARED = r"(?:[\w$#.:&* \[\]-]|<[\w ,<>?]*+>|(?<=\[)[\w ,;()]++){1,120}"
_CODE_LINES = (
    rf"{_DECLARED}(?:=|<-) ?(?:new |&)?[\w$.:!<>,]{{0,60}}(?:[\[{{(]| \{{)",  # snakes = {
    r"[\w$.:>-]{1,80}\(.*\d.*\)[;,]?$",  # add(62, 19)
    r"[\w$.>-]{1,80}\[[^]]{1,40}\][\w.]{0,20} ?=",  # board[3] = 17
    r".{0,200}(?:\bnew [A-Z][\w<>]*[(\[{]|\) ?\{$|\w\(.*\);$|\[ ?\(\d|> ?\w+ ?\{)",
    r"(?:def|class) \w+[(:]|import [\w.]+(?:;|$| as )|from [\w.]+ import |<\?php",
    r"(?:const|let|var|val|int|final|static) .*=|export default|.{0,200}\w\.\w+\(\d+, ?\d+\);",
    r"""(?:["']?\w+["']?: ?[\[{].*)?[\]}][,;]$""",  # A piece of an object.
)
_CODE_LINE = re.compile("|".join(_CODE_LINES))
_OWN_YAML = re.compile(r"^(?:format: \d{1,3}|jumps:\n *+- [\[{f].*)$", re.MULTILINE)
_YAML_LINE = re.compile(r"""---|-(?: |$)|[\w"'$<][\w"' <-]{0,60}:(?:\s|$)|[\]}]""")
_YAML_JUMP = re.compile(r"\s+\S+:|\s+- |- \w+:|.*[\[{]")


def documents_in(text: str, draft: Draft) -> list[Document]:
    """The text as one document; or each fenced block that is not plain text, and then the rest."""
    pieces = _FENCE.split(text)
    if len(pieces) == 1:
        return [_parse(text, draft)]
    if len(pieces) > 2 * MAX_FENCES + 1:
        raise LimitError(f"This has over {MAX_FENCES} fenced blocks. Copy the one with the board.")
    documents, rest, above = [], "", 0
    for place, piece in enumerate(pieces):
        is_fenced = place % 2
        if is_fenced and _format(piece) != "text":
            documents += _parse_block("\n" * above + piece, draft)
        elif not is_fenced or any(map(_could_be_jump, piece.split("\n"))):  # Not a command.
            rest += "\n" * (above - rest.count("\n")) + piece
        above += piece.count("\n")
    return documents if documents and not rest.strip() else [*documents, parse_text(rest, draft)]


def _could_be_jump(line: str) -> bool:
    return bool(pairs_in(COMMENT.sub("", line)) or _ROW.match(line))


def _parse_block(block: str, draft: Draft) -> list[Document]:
    try:
        return [_parse(block, draft)]
    except SolverError:
        if kinds_in(block) or "jump" in block or re.search(r"\d\W+\d+\W+\d+\W+\d", block):
            raise
        return []


def _parse(text: str, draft: Draft) -> Document:
    match _format(text):
        case "page":
            return parse_source(scripts_in(text))
        case "xml":
            return parse_xml(text)
        case "json":
            try:
                return _json_document(parse_json(text, draft.faults))
            except NotOneValueError:
                return parse_source(text)
        case "source":
            return parse_source(text)
        case "yaml":
            comments = {n: line for n, line in enumerate(text.split("\n"), 1) if "#" in line}
            return Document(Node(value=parse_yaml(text, draft.faults)), Dialect.DATA, comments)
    return parse_text(text, draft)


def _json_document(data: Any) -> Document:
    """A notebook is the source code of its cells."""
    if not isinstance(data, dict) or not {"nbformat", "cells"} <= data.keys():
        return Document(Node(value=data), Dialect.DATA)
    cells = [cell.value for cell in tree_of(data["cells"]).parts]
    code = [
        cell.get("source")
        for cell in cells
        if isinstance(cell, dict) and cell.get("cell_type") == "code"
    ]
    return parse_source(
        "\n".join("".join(map(str, lines)) for lines in code if isinstance(lines, list | str))
    )


def _format(text: str) -> str:
    body = _LEADING_COMMENTS.sub("", text, count=1)
    if _UNDERLINE.search(text) and '"""' not in text and not text.startswith("/*"):
        return "text"
    if re.match(r"\s*<(?!\?php)", text):
        return "page" if _WEB_PAGE.match(text) else "xml"
    if body[:1] in ("{", "[") and not _SECTION_OR_LINK.match(body):
        return "json"
    if _OWN_YAML.search(text):
        return "yaml"
    lines = [line[:300] for line in islice(filter(str.strip, text.split("\n")), 20_000)]
    lines = [bare for line in lines if (bare := COMMENT.sub("", line).rstrip())]
    if any(_CODE_LINE.match(line.strip()) and not _ROW.match(line) for line in lines):
        return "source"
    return "yaml" if _is_yaml(lines) else "text"


def _is_yaml(lines: list[str]) -> bool:
    """Nearly all its lines look so, and none is a jump that YAML would not read as one."""
    marked = [line for line in lines if _YAML_LINE.match(line.strip())]
    indented = sum(line[0] == " " for line in lines)
    has_plain_jump = any(pairs_in(line) and not _YAML_JUMP.match(line) for line in lines[:200])
    return bool(marked) and len(marked) + indented > 0.8 * len(lines) and not has_plain_jump
