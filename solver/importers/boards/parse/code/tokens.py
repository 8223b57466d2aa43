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
# A statement goes on past a line that ends with one of these.
_CARRIES_ON = {"=", ":=", "<-", "=>", ".", "+", "?", "||", "|", "&"}
# A line that only Python has: "def roll(", "import random", "self.size = ".
_PYTHON = re.compile(
    r"^[ \t]*+(?:def \w+\(|elif |import [\w., ]+$|from [\w.]+ import |self\.\w+ = )", re.MULTILINE
)
# A // that cannot be a division, as it starts a line or follows one of ; { ,
_SLASHES_COMMENT = re.compile(r"^[ \t]*+//|[;{,] ?//", re.MULTILINE)
_COMMENTS = {
    # // and /* */, but not the division in (cell // 10).
    "slashes": r"//(?![ ]?\d+[ ]?[;)])[^\n]*|/\*.*?(?:\*/|\Z)",
    # From # to the line's end, except #define; and the block that C's #if 0 turns off.
    "hash": r"\#if[ ]0\b.*?(?:\#e(?:ndif|lse)|\Z)|\#(?!define\b)[^\n]*",
    # The -- of Lua and the % of MATLAB.
    "others": r"(?<![^\n])[ \t]*+(?:--|%)[^\n]*|(?<=[ \t])--[ \t][^\n]*",
}
# Each group is a kind of token. A "type" is the <Integer, Integer> after a generic's name.
# A number's suffix, as in 100L or 4usize, is outside its group.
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
    """A piece of source code. A bracket is one token, which holds those inside it."""

    kind: str  # "string", "number", "word", "newline" or "mark"; or the opening bracket itself.
    text: str
    line: int
    column: int
    inside: list["Token"] = field(default_factory=list)
    is_closed: bool = False
    has_number: bool = False  # Whether it holds a digit or an upper-case constant, at any depth.

    @property
    def word(self) -> str:
        """Its text, if it is a word or a mark; and otherwise ""."""
        return self.text if self.kind in ("word", "mark") else ""

    @property
    def outline(self) -> str:
        """Its text for a message. A bracket is closed again, with … for anything inside."""
        if self.kind not in BRACKETS:
            return self.text
        return self.text + ("…" if self.inside else "") + ")]}"[BRACKETS.index(self.kind)]

    @property
    def unquoted(self) -> str:
        return self.text.strip(self.text[0]) if self.kind == "string" else self.text


def tokens_of(text: str, comments: dict[int, str]) -> list[Token]:
    """The outermost tokens of source code. Its comments are put in `comments`, by line number.

    Brackets that do not match are no error, as a regular expression may hold some.
    """
    stack = [Token("", "", 0, 0)]  # The open brackets, above one that stands for the file.
    opened = Counter[str]()  # How many of each kind are open.
    for token in _flat_tokens(text, comments):
        opener = _OPENER.get(token.word, "")
        if opened[opener] > 0:
            while stack[-1].kind != opener:  # These are never closed.
                opened[stack.pop().kind] -= 1
            opened[opener] -= 1
            stack.pop().is_closed = True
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
    line = 1
    line_start = 0  # Its place in the text.
    for found in _pattern(text).finditer(text):
        kind = str(found.lastgroup)
        if kind == "comment" or (kind == "string" and "\n" in found[0]):
            comments.update(enumerate(found[0].split("\n"), line))
        if kind not in ("comment", "space", "type"):
            yield Token(kind, found[kind], line, found.start() - line_start)
        if breaks := found[0].count("\n"):
            line += breaks
            line_start = found.start() + found[0].rindex("\n") + 1


def _pattern(text: str) -> re.Pattern[str]:
    """The pattern of a token, with the styles of comment that fit the text's language."""
    styles = dict(_COMMENTS)
    if _PYTHON.search(text) and not _SLASHES_COMMENT.search(text):
        del styles["slashes"]  # In Python, // divides.
    elif "this.#" in text:
        del styles["hash"]  # In a JavaScript class, # starts a private name.
    return re.compile(f"(?P<comment>{'|'.join(styles.values())})|{_TOKENS}", re.VERBOSE | re.DOTALL)


def statements_of(tokens: list[Token]) -> Iterator[list[Token]]:
    """The tokens of each statement or list item. A comma, a semicolon or a line's end ends one."""
    statement: list[Token] = []
    end = Token("mark", ";", 0, 0)
    for token, following in pairwise([*tokens, end, end]):
        if token.kind != "newline" and token.word not in (",", ";"):
            statement.append(token)
        elif statement and not (token.kind == "newline" and _goes_on(statement, following)):
            yield statement
            statement = []


def _goes_on(statement: list[Token], following: Token) -> bool:
    """True if a statement goes on past its line's end. `following` starts the next line."""
    last = statement[-1]
    if last.word == ":":  # A key whose value is on the next line.
        return len(statement) == 2 and following.kind in (*BRACKETS, "number")
    has_body = following.kind == "{" and last.kind != "{" and statement[0].kind not in BRACKETS
    return has_body or last.word in _CARRIES_ON or following.word == "."
