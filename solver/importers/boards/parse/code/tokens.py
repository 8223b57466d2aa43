"""Source code in any usual language, cut into words, numbers, strings, brackets and statements."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from solver.errors import LimitError

MAX_BRACKET_DEPTH = 50
BRACKETS = ("(", "[", "{")

_OPENER = dict(zip(")]}", BRACKETS, strict=True))
_CARRIES_ON = {"=", ":=", "<-", "=>", ".", "+", "?", "||", "|", "&"}
_PYTHON = re.compile(
    r"^[ \t]*+(?:def \w+\(|elif |import [\w., ]+$|from [\w.]+ import |self\.\w+ = )", re.MULTILINE
)
_SLASHES_COMMENT = re.compile(r"^[ \t]*+//|[;{,] ?//", re.MULTILINE)
_COMMENTS = {
    "slashes": r"//(?![ ]?\d+[ ]?[;)])[^\n]*|/\*.*?(?:\*/|\Z)",
    "hash": r"\#if[ ]0\b.*?(?:\#e(?:ndif|lse)|\Z)|\#(?!define\b)[^\n]*",
    "others": r"(?<![^\n])[ \t]*+(?:--|%)[^\n]*|(?<=[ \t])--[ \t][^\n]*",
}
_TOKENS = r"""
     (?P<string>\"{3}.*?(?:\"{3}|\Z)|'{3}.*?(?:'{3}|\Z)|`[^`]*+`
        |"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')
    |(?P<type>(?<=[\w ])<(?:>|[A-Za-z_?(][\w ,.:?*&()\[\]<]{0,80}+(?:>[\w ,<]{0,40}+(?=>))*+>))
    |(?P<number>\d[\d_]*+(?:\.\d+)?+(?:[eE]\+?\d+)?+)(?:[ui]\d+|usize|[lLuUfF])?+(?!\w)
    |(?P<word>[\w$]+|\#(?!define\b)\w+)
    |(?P<newline>\n)
    |(?P<space>[^\S\n]+|\\.)
    |(?P<mark>\.\.\.|\*\*|::|:=|<-|=>|->|[-+*/=!<>|]=+|.)
"""


@dataclass(slots=True)
class Token:
    """`kind` is string, number, word, newline or mark; or a bracket, with the tokens `inside`."""

    kind: str
    text: str
    line: int
    column: int
    inside: list["Token"] = field(default_factory=list)
    is_closed: bool = False
    has_number: bool = False  # Or a constant, or a string with a digit; at any depth.

    @property
    def word(self) -> str:
        """Its text, if it is a part of the language."""
        return self.text if self.kind in ("word", "mark") else ""

    @property
    def unquoted(self) -> str:
        return self.text.strip(self.text[0]) if self.kind == "string" else self.text


def tokens_of(text: str, comments: dict[int, str]) -> list[Token]:
    """Brackets that do not match are borne, as a regular expression may hold some."""
    stack, opened = [Token("", "", 0, 0)], Counter[str]()
    for token in _flat_tokens(text, comments):
        if opened[opener := _OPENER.get(token.word, "")]:
            while (bracket := stack.pop()).kind != opener:
                opened[bracket.kind] -= 1
            opened[opener] -= 1
            bracket.is_closed = True
            continue
        stack[-1].inside.append(token)
        if token.word in BRACKETS:
            token.kind = token.text
            stack.append(token)
            opened[token.kind] += 1
        elif not stack[-1].has_number and (token.text.isupper() or re.search(r"\d", token.text)):
            for bracket in stack:
                bracket.has_number = True
        if len(stack) > MAX_BRACKET_DEPTH:
            raise LimitError(f"Line {token.line} nests deeper than {MAX_BRACKET_DEPTH} brackets.")
    return stack[0].inside


def _flat_tokens(text: str, comments: dict[int, str]) -> Iterator[Token]:
    line, line_start = 1, 0
    for found in _pattern(text).finditer(text):
        kind = str(found.lastgroup)
        if kind == "comment" or (kind == "string" and "\n" in found[0]):
            comments.update(enumerate(found[0].split("\n"), line))
        if kind not in ("comment", "space", "type"):
            yield Token(kind, found[kind], line, found.start() - line_start)
        if breaks := found[0].count("\n"):
            line, line_start = line + breaks, found.start() + found[0].rindex("\n") + 1


def _pattern(text: str) -> re.Pattern[str]:
    """In Python // divides, and in a JavaScript class # starts a name."""
    styles = dict(_COMMENTS)
    if _PYTHON.search(text) and not _SLASHES_COMMENT.search(text):
        del styles["slashes"]
    elif "this.#" in text:
        del styles["hash"]
    return re.compile(f"(?P<comment>{'|'.join(styles.values())})|{_TOKENS}", re.VERBOSE | re.DOTALL)


def statements_of(tokens: list[Token]) -> Iterator[list[Token]]:
    """Commas, semicolons and line ends part them, unless the line plainly goes on."""
    statement: list[Token] = []
    end = Token("mark", ";", 0, 0)
    for token, following in pairwise([*tokens, end, end]):
        if token.kind != "newline" and token.word not in (",", ";"):
            statement.append(token)
        elif statement and not (token.kind == "newline" and _goes_on(statement, following)):
            yield statement
            statement = []


def _goes_on(statement: list[Token], following: Token) -> bool:
    last = statement[-1]
    if last.word == ":":
        return len(statement) == 2 and following.kind in (*BRACKETS, "number")
    has_body = following.kind == "{" and last.kind != "{" and statement[0].kind not in BRACKETS
    return has_body or last.word in _CARRIES_ON or following.word == "."
