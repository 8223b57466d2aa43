"""Tells a text's format by its content, and parses it. A README may hold several."""

import re
from itertools import islice
from typing import Any

from solver.errors import LimitError
from solver.files.draft import Draft
from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.parse.code.parser import parse_source
from solver.importers.boards.parse.markup import parse_xml, scripts_in
from solver.importers.boards.parse.text.lines import COMMENT
from solver.importers.boards.parse.text.parser import parse_text
from solver.importers.boards.tree import Dialect, Document, Node, tree_of
from solver.importers.syntax import NotOneValueError, parse_json, parse_yaml

MAX_FENCES = 100

# How much of a text is looked at to tell its format.
_SAMPLED_LINES = 20_000
_SAMPLED_CHARACTERS = 300  # Of each line.
_LINES_SEARCHED_FOR_JUMPS = 200
_LEAST_YAML_SHARE = 0.8  # Of the lines.

_LEADING_COMMENTS = re.compile(r"(?:\s+|(?://|#)[^\n]*|/\*.*?\*/)*+", re.DOTALL)
# The line that opens or closes a block in Markdown: ```python
_FENCE = re.compile(r"^[ \t]{0,8}(?:`{3,9}|~{3,9})[^`~\n]{0,60}$", re.MULTILINE)
# The line under the header of a Markdown table: |---|---|
_UNDERLINE = re.compile(r"^\|? ?:?-{3,99}:? ?\|[ |:-]*+$", re.MULTILINE)
# A first tag such as <!DOCTYPE html>, after any comments.
_WEB_PAGE = re.compile(r"(?i)\s*+(?:<!--[^>]*+>\s*+)*+<(?:!doctype html|html|body|script|template)")
# A bracket that opens no JSON: the [board] of INI or TOML, or the [text]( of a Markdown link.
_SECTION_OR_LINK = re.compile(r"\[{1,2}[^\W\d][\w .-]{0,40}\]{1,2}[ \t]*\n|\[[^]]{1,99}\]\(")
# A spreadsheet's row with two numbers, perhaps after a word: "4,14", "ladder;4;14;Kindness".
_ROW = re.compile(r"(?:[^,;\t=\[{(]{0,200}[,;\t] ?)?\d+[,;\t] ?\d+ ?(?:[,;\t]|$)")
# What stands before the = of a declaration: Map<Integer, Integer> snakes
_DECLARED = r"(?:[\w$@#.:&* \[\]-]|<[\w ,<>?]*+>|(?<=\[)[\w ,;()]++){1,120}"
_CODE_LINES = (
    rf"{_DECLARED}(?:=|<-) ?(?:new |&)?[\w$.:!<>,]{{0,60}}(?:[\[{{(]| \{{)",  # snakes = {
    r"[\w$.:>-]{1,80}\(.*\d.*\)[;,]?$",  # add(62, 19)
    r"[\w$.>-]{1,80}\[[^]]{1,40}\][\w.]{0,20} ?=",  # board[3] = 17
    # new Snake(, if (won) {, play(4);, [(4, 14) or map<int, int> snakes {
    r".{0,200}(?:\bnew [A-Z][\w<>]*[(\[{]|\) ?\{$|\w\(.*\);$|\[ ?\(\d|> ?\w+ ?\{)",
    # def roll(, import random or <?php
    r"(?:def|class) \w+[(:]|import [\w.]+(?:;|$| as )|from [\w.]+ import |<\?php",
    # const size =, export default or board.add(62, 19);
    r"(?:const|let|var|val|int|final|static) .*=|export default|.{0,200}\w\.\w+\(\d+, ?\d+\);",
    r"""(?:["']?\w+["']?: ?[\[{].*)?[\]}][,;]$""",  # snakes: [[62, 19]],
)
_CODE_LINE = re.compile("|".join(_CODE_LINES))
# Our own board file as YAML: "format: 2", or "jumps:" above "- from: 4".
_OWN_YAML = re.compile(r"^(?:format: \d{1,3}|jumps:\n *+- [\[{f].*)$", re.MULTILINE)
# The start of "---", "- item", "key: value" or a closing bracket.
_YAML_LINE = re.compile(r"""---|-(?: |$)|[\w"'$<][\w"' <-]{0,60}:(?:\s|$)|[\]}]""")
# A pair as YAML would write it: "  62: 19", "- from: 4", "snakes: [62, 19]".
_YAML_JUMP = re.compile(r"\s+\S+:|\s+- |- \w+:|.*[\[{]")


def documents_in(text: str, draft: Draft) -> list[Document]:
    """The parsed text. Faults and notes that are found on the way go into `draft`.

    It is one document, unless it has fenced blocks. Then each block of code or data is a
    document, and the rest of the text is the last one.
    """
    pieces = _FENCE.split(text)
    if len(pieces) == 1:
        return [_parse(text, draft)]
    if len(pieces) > 2 * MAX_FENCES + 1:
        raise LimitError(f"This has over {MAX_FENCES} fenced blocks. Copy the one with the board.")
    documents = []
    rest = ""
    lines_above = 0  # Each piece is padded with blank lines, so that it keeps its line numbers.
    for place, piece in enumerate(pieces):
        is_fenced = place % 2 == 1
        if is_fenced and _format(piece) != "text":
            documents.append(_parse("\n" * lines_above + piece, draft))
        elif not is_fenced or any(map(_could_be_jump, piece.split("\n"))):  # Not a shell command.
            rest += "\n" * (lines_above - rest.count("\n")) + piece
        lines_above += piece.count("\n")
    if rest.strip() or not documents:
        documents.append(parse_text(rest, draft))
    return documents


def _could_be_jump(line: str) -> bool:
    return bool(pairs_in(COMMENT.sub("", line)) or _ROW.match(line))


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
    """The document of parsed JSON. For a Jupyter notebook, that is the code in its cells."""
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
    """The text's format: "page" (HTML), "xml", "json", "yaml", "source" or "text"."""
    body = _LEADING_COMMENTS.sub("", text, count=1)
    # A Markdown table means text, unless it may be in a program's docstring or comment.
    if _UNDERLINE.search(text) and '"""' not in text and not text.startswith("/*"):
        return "text"
    if re.match(r"\s*<(?!\?php)", text):
        return "page" if _WEB_PAGE.match(text) else "xml"
    if body[:1] in ("{", "[") and not _SECTION_OR_LINK.match(body):
        return "json"
    if _OWN_YAML.search(text):
        return "yaml"
    lines = _sampled_lines(text)
    if any(_CODE_LINE.match(line.strip()) and not _ROW.match(line) for line in lines):
        return "source"
    return "yaml" if _is_yaml(lines) else "text"


def _sampled_lines(text: str) -> list[str]:
    """The start of each of the first lines, without comments or blank lines."""
    filled = islice(filter(str.strip, text.split("\n")), _SAMPLED_LINES)
    bare = (COMMENT.sub("", line[:_SAMPLED_CHARACTERS]).rstrip() for line in filled)
    return [line for line in bare if line]


def _is_yaml(lines: list[str]) -> bool:
    """True if nearly all the lines look like YAML, and none is a jump in plain text."""
    marked = [line for line in lines if _YAML_LINE.match(line.strip())]
    indented = [line for line in lines if line[0] == " "]
    looks_like_yaml = bool(marked) and len(marked) + len(indented) > _LEAST_YAML_SHARE * len(lines)
    return looks_like_yaml and not any(
        pairs_in(line) and not _YAML_JUMP.match(line) for line in lines[:_LINES_SEARCHED_FOR_JUMPS]
    )
