"""Source code as a tree of what it assigns and calls. It is only ever read, never run."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from solver.errors import LimitError
from solver.importers.boards.parse.code.calls import call_node
from solver.importers.boards.parse.code.expressions import Expressions, dotted_name
from solver.importers.boards.parse.code.tokens import BRACKETS, Token, statements_of, tokens_of
from solver.importers.boards.tree import Code, Dialect, Document, Fault, Node
from solver.importers.boards.words import is_plural, kind_named

MAX_SOURCE_CHARACTERS = 500_000
_MOST_TOKENS_QUOTED = 9  # Of code that is not understood, and may be shown in a message.
_LONGEST_PATH = 5  # board[3].to has three steps.

# The open indented blocks, outermost first: the column of each one's heading, and its nodes.
_Indents = list[tuple[int, list[Node]]]

_ASSIGNS = {"=", ":=", "<-", "+=", "|="}
_TYPES = {"class", "struct", "interface", "enum", "impl", "object", "namespace", "trait"}
_FUNCTIONS = {"def", "function", "func", "fn", "fun", "lambda", "=>"}
_BRANCHES = {"case", "default", "if", "elif", "else", "for", "while", "when", "switch"}
_BEFORE_A_LIST = {"in", "or", "else", "return"}  # After any other word, [ opens an index.


def parse_source(text: str) -> Document:
    """The tree of what source code assigns and calls, with its comments as the prose."""
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise LimitError(
            f"Source code is read up to {MAX_SOURCE_CHARACTERS:,} characters. "
            "Copy the part with the jumps."
        )
    comments: dict[int, str] = {}
    parts = _Parser().block(tokens_of(text, comments))
    return Document(Node(parts=parts), Dialect.CODE, comments)


class _Parser:
    """Turns tokens into nodes. It knows the shapes that languages share, and no one grammar."""

    def __init__(self) -> None:
        self._expressions = Expressions()

    def block(self, tokens: list[Token]) -> list[Node]:
        """A node for each statement. An indented block has one too, to keep branches apart."""
        nodes: list[Node] = []
        indents: _Indents = [(-1, nodes)]
        assigned: Node | None = None  # The last statement, if it was an assignment.
        for statement in statements_of(tokens):
            first = statement[0]
            node = self._statement(statement)
            if assigned and first.kind in ("(", "number") and first.line == assigned.line:
                _extend(assigned, node)
                continue
            while indents[-1][0] >= first.column:
                indents.pop()
            if first.word in ("case", "default"):
                self._open_section(nodes, indents, first)
            indents[-1][1].extend(node.parts if _is_chain(statement, node) else [node])
            assigned = node if any(token.word == "=" for token in statement) else None
            if statement[-1].word == ":":
                self._open_section(nodes, indents, first)
        return nodes

    @staticmethod
    def _open_section(nodes: list[Node], indents: _Indents, at: Token) -> None:
        nodes.append(Node(line=at.line))
        indents.append((at.column, nodes[-1].parts))

    def _statement(self, tokens: list[Token]) -> Node:
        words = [token.word for token in tokens]
        if words[:2] == ["#", "define"] and len(tokens) > 3:
            return self._assignment(tokens[2:3], tokens[3:])
        equals_at = next((at for at, word in enumerate(words[:-1]) if word in _ASSIGNS), 0)
        if equals_at > 0:
            return self._assignment(tokens[:equals_at], tokens[equals_at + 1 :])
        if _is_keyed(tokens):
            key = self._index(tokens[0].inside) or tokens[0].unquoted  # Lua's is [62].
            return self._expression(key, tokens[2:])
        if _declares_a_jump(tokens):
            kind, _variable, arguments = tokens
            return self._expression("", [kind, arguments])
        if [token.kind for token in tokens[-3:]] in (["word", "word", "["], ["word", "word", "("]):
            length = self._expressions.array_length(tokens[-1:]) if words[-3] != "new" else 0
            if length:  # int moves[N]
                return Node(tokens[-2].text, line=tokens[0].line, length=length)
        return self._expression("", tokens)

    def _assignment(self, left: list[Token], right: list[Token]) -> Node:
        """The node for `left = right`. For board[3].to = 17, board holds 3, which holds to."""
        words = [token.word for token in left]
        if ":" in words:  # Either a branch comes before it, or a type after.
            at = words.index(":")
            target = left[at + 1 :] if words[0] in _BRANCHES else left[:at]
            left = target or left
        names, start = self._path(left[:2] if words[0] == "var" else left)
        is_declaration = (
            start > 0 and left[start - 1].kind in ("word", "[") and words[start - 1] != "else"
        )
        if is_declaration:  # In int board[101], the bracket is no index.
            names = names[:1]
        node = self._expression(names[-1], right)
        if len(names) == 1:
            self._expressions.remember(names[0], node.number, left)
            node.length = self._expressions.array_length(left[start + 1 :] + right)
        for name in reversed(names[:-1]):
            node = Node(name, parts=[node], line=node.line)
        return node

    def _path(self, left: list[Token]) -> tuple[list[str], int]:
        """The names and indexes that the tokens end with, and where they start."""
        names: list[str] = []
        end = len(left)
        if end > 1 and left[-1].kind == "(":
            end -= 1
        while end and len(names) < _LONGEST_PATH:
            if left[end - 1].kind == "[":
                names.append(self._index(left[end - 1].inside))
                end -= 1
                continue
            name, end = dotted_name(left, end)
            names.append(name or left[end - 1].unquoted)
            if not name or [token.text for token in left[max(end - 2, 0) : end]] != ["[", "."]:
                break
            end -= 1
        return names[::-1], end

    def _index(self, tokens: list[Token]) -> str:
        number = self._expressions.number(tokens)
        if number is not None:
            return str(number)
        return "".join(token.unquoted for token in tokens[:_MOST_TOKENS_QUOTED])

    def _expression(self, name: str, tokens: list[Token]) -> Node:
        """The node for an expression. `name` is what it is assigned to, or ""."""
        line = tokens[0].line
        if value := self._expressions.value(tokens):
            return Node(name, value[0], line=line)
        if all(token.kind == "number" for token in tokens):  # A row of a matrix.
            return Node(name, parts=[Node(value=t.text, line=line) for t in tokens], line=line)
        words = {token.word for token in tokens}
        if _is_definition(tokens, words):
            return Node(parts=list(self._brackets(tokens, are_calls=False)), line=line)
        parts = list(self._brackets(tokens, are_calls=True))
        if not parts:
            code = "".join(token.outline for token in tokens[:_MOST_TOKENS_QUOTED])
            return Node(name, Code(code), line=line)
        if len(parts) == 1:
            return _with_name(name, parts[0], line)
        if name and words & {"?", "if"}:
            parts.append(Node(value=Fault("the code chooses between lists. Keep one."), line=line))
        return Node(name, parts=parts, line=line)

    def _brackets(self, tokens: list[Token], are_calls: bool) -> Iterator[Node]:
        """A node for each bracket that holds a number, and is not an index.

        If `are_calls`, a name before a bracket is what it calls.
        """
        receiver = ""  # Of the last call, which a chained one shares.
        for at, token in enumerate(tokens):
            if token.kind not in BRACKETS or (at > 0 and _is_index(tokens[at - 1], token)):
                continue
            if len(tokens) > 1 and token.is_closed and not token.has_number:
                continue
            parts = self.block(token.inside)
            if not token.is_closed:
                fault = Fault(f"the bracket {token.text} is never closed. Give the whole list.")
                parts.append(Node(value=fault, line=token.line))
            callee = dotted_name(tokens, at)[0] if are_calls and token.kind != "[" else ""
            if receiver and "." not in callee and at > 1 and tokens[at - 2].word == ".":
                callee = f"{receiver}.{callee}"
            receiver = callee.rpartition(".")[0]
            yield call_node(callee, parts, token.line)


def _with_name(name: str, bracket: Node, line: int) -> Node:
    """The node for an expression that has just one bracket, and is assigned to `name`."""
    if not bracket.name:
        return replace(bracket, name=name)
    is_generated = bracket.is_call and bracket.is_flat and is_plural(name)  # snakes = make(8, 100)
    if not name or is_generated:
        return bracket
    return Node(name, parts=[bracket], line=line)


def _declares_a_jump(tokens: list[Token]) -> bool:
    """True for C++'s Snake cobra(62, 19)."""
    if len(tokens) != 3 or not kind_named(tokens[0].word):
        return False
    return tokens[1].word.isidentifier() and tokens[2].kind in ("(", "{")


def _is_chain(tokens: list[Token], node: Node) -> bool:
    """True for snakes.set(62, 19).set(98, 78), which counts as two statements."""
    is_dotted = len(tokens) > 1 and tokens[1].word == "."
    if not is_dotted or node.name or not node.parts:
        return False
    return all(part.is_call for part in node.parts)


def _is_keyed(tokens: list[Token]) -> bool:
    """True for 62: 19, "to" => 19 and 62 to 19."""
    if len(tokens) < 3 or tokens[0].kind == "(" or tokens[0].word in _BRANCHES:
        return False
    return tokens[1].word == ":" or (
        tokens[1].word in ("=>", "->", "to") and tokens[0].kind != "word"
    )


def _is_definition(tokens: list[Token], words: set[str]) -> bool:
    """True for a function, a type or a branch, whose name says nothing of what is in it."""
    has_body = any(a.kind == "(" and b.kind == "{" for a, b in pairwise(tokens))
    return bool(words & (_FUNCTIONS | _TYPES)) or (has_body and "new" not in words)


def _is_index(before: Token, token: Token) -> bool:
    follows_name = before.kind == "word" and before.text not in _BEFORE_A_LIST
    return token.kind == "[" and (follows_name or before.kind in BRACKETS)


def _extend(node: Node, item: Node) -> None:
    """Add an item to a tuple that has no brackets, as in snakes = (62, 19), (98, 78)."""
    if not node.parts:
        node.parts = [Node(value=node.value, line=node.line)]
        node.value = None
    elif item.parts and node.is_flat:
        node.parts = [Node(parts=node.parts, line=node.line)]
    node.parts.append(item)
