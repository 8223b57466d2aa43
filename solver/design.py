"""A design: all that is saved of a board, which is its rules, its words and its layout too."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count

from solver.errors import LimitError, WrongTypeError, refuse
from solver.game.board import Board
from solver.game.board_checks import MAX_BOARD_CELLS
from solver.game.cards import Card, as_card, card_faults, text_faults
from solver.game.grid import SHAPES, Grid, usual_columns
from solver.game.jumps import kind_of
from solver.game.meeting import Meeting, meeting_of
from solver.game.rules import DEFAULT_RULES, Rules, board_and_rules
from solver.game.seating import check_fit
from solver.game.story import Narrator
from solver.game.values import FrozenDict, is_between, is_whole, settle
from solver.pictures.illustration import BUILT_IN, MAX_PICTURES, Illustration, picture_of
from solver.support.caching import cached_property
from solver.words.language import DEFAULT_LANGUAGE, Phrases, language_faults
from solver.words.text import counted, listed, quoted


@dataclass(frozen=True, repr=False)
class Design:
    """All that a board file holds.

    - `board`, `rules`: the game.
    - `name`: the title on the printed page.
    - `labels`: the text of any cell, or what `load_picture` gives. A jump's is on its start.
    - `columns`: the cells in a row. 0 asks for a near-square layout.
    - `notes`: what was assumed in reading a file.
    - `cards`: the deck for the question cells. Each is a question, a question and its answer, or a
      dict as in the file, which may have `choices` too.
    - `language`: the code of the printed page's language.
    - `text`: the user's own words for any of that page's sentences, by key.
    - `signs`: the starts of the jumps that are drawn as signs, such as +3. One to 0 always is.
    - `schema`: the file's "$schema", for an editor. It is saved again, but never shared.
    - `shape`: how the cells are laid out: "rows", "spiral" or "path".
    - `prompt`: what to do on a plain cell's word or picture. That makes it a question cell.
    """

    board: Board
    rules: Rules = DEFAULT_RULES
    name: str = ""
    labels: Mapping[int, str] = field(default_factory=FrozenDict)
    columns: int = 0
    notes: tuple[str, ...] = field(default=(), compare=False)
    cards: Sequence[Card] = ()
    language: str = DEFAULT_LANGUAGE
    text: Mapping[str, str] = field(default_factory=FrozenDict)
    signs: Collection[int] = ()
    schema: str = field(default="", compare=False)
    shape: str = "rows"
    prompt: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise WrongTypeError.of(self.board, "the design's board as a Board")
        if not isinstance(self.rules, Rules):
            raise WrongTypeError.of(self.rules, "the design's rules as a Rules")
        for name in ("labels", "text"):
            if not isinstance(getattr(self, name), Mapping):
                raise WrongTypeError.of(getattr(self, name), f"the design's {name} as a dict")
        for name in ("cards", "signs"):
            if isinstance(given := getattr(self, name), str) or not isinstance(given, Iterable):
                raise WrongTypeError.of(given, f"the design's {name} as a list")
        check_fit(self.board, self.rules)
        cards = tuple(map(as_card, self.cards))
        faults = word_faults(self.name, self.labels, cards, self.language, self.text)
        faults += [
            f"Cell {quoted(cell)} has a label, but is off the board. Use 1 to {self.board.size}."
            for cell in self.labels
            if not is_between(cell, 1, self.board.size)
        ]
        faults += text_faults("The prompt", self.prompt)
        signs = list(self.signs)
        faults += [
            f"No jump starts on {quoted(cell)}, so it cannot be drawn as a sign."
            for cell in signs
            if not is_whole(cell) or cell not in self.board.jumps
        ]
        refuse(faults + layout_faults(self.columns, self.shape))
        settle(
            self,
            labels=FrozenDict((int(c), text) for c, text in sorted(self.labels.items()) if text),
            columns=int(self.columns) or usual_columns(self.board.size, self.shape),
            cards=cards,
            signs=tuple(sorted(set(map(int, signs)))),
            text=FrozenDict(self.text),
        )
        if not all(map(self.board.asks, self.prompt_cells)):
            questions = {*self.board.questions, *self.prompt_cells}
            settle(self, board=self.board.changed(questions=questions))
        if len(self.pictures) > MAX_PICTURES:
            raise LimitError(f"A design holds {MAX_PICTURES} pictures, not {len(self.pictures)}.")

    def __repr__(self) -> str:
        name = f" {quoted(self.name)}" if self.name else ""
        return f"<Design{name}: {self.summary}; {self.rules!r}>"

    @property
    def phrases(self) -> Phrases:
        """The words for its printed page."""
        return Phrases(self.language, self.text)

    @property
    def grid(self) -> Grid:
        """Where its cells lie."""
        return Grid(self.board.size, self.columns, self.shape)

    @property
    def summary(self) -> str:
        """What the board is made of, with its signs counted as such."""
        if not self.sign_jumps:
            return self.board.summary
        kinds = Counter(kind_of(*jump) for jump in self.drawn_jumps.items())
        counts = {"cell": self.board.size, **kinds, "sign": len(self.sign_jumps)}
        counts |= {kind.noun: len(cells) for kind, cells in self.board.special_cells().items()}
        return ", ".join(counted(number, noun) for noun, number in counts.items())

    @property
    def meeting(self) -> Meeting | None:
        """How its pieces affect each other, or None if they do not."""
        return meeting_of(self.board, self.rules)

    @property
    def narrator(self) -> Narrator:
        """What puts its moves into words."""
        return Narrator(self.board, self.rules, self.labels, self.signs)

    def jump_noun(self, start: int) -> str:
        """What the jump from `start` is called: "ladder", "snake" or "sign"."""
        return "sign" if start in self.sign_jumps else kind_of(start, self.board.jumps[start])

    @property
    def prompt_cells(self) -> list[int]:
        """The cells whose question is the `prompt`."""
        board, cells = self.board, self.labels if self.prompt else ()
        return [cell for cell in cells if board.is_plain(cell) and cell < board.size]

    @property
    def quiz_cells(self) -> list[int]:
        """The other question cells: those that have a question mark, and draw on any deck."""
        return sorted(set(self.board.questions).difference(self.prompt_cells))

    @property
    def has_only_prompts(self) -> bool:
        """Whether every question is the prompt, and no answer to it is wrong."""
        return self.rules.answer_chance == 1 and not self.quiz_cells

    @cached_property
    def pictures(self) -> Mapping[Illustration, str]:
        """The user's own pictures, on cells and on cards, each with a name that no other has."""
        texts = [*self.labels.values(), *(card.question for card in self.cards)]
        names: dict[Illustration, str] = {}
        for picture in dict.fromkeys(filter(None, map(picture_of, texts))):
            stem = picture.name.removeprefix(BUILT_IN)
            spellings = chain([stem], (f"{stem} {number}" for number in count(2)))
            if not picture.is_built_in:
                names[picture] = next(name for name in spellings if name not in names.values())
        return names

    @cached_property
    def sign_jumps(self) -> Mapping[int, int]:
        """The jumps that are drawn as signs."""
        signs = set(self.signs)
        return {a: b for a, b in self.board.jumps.items() if b == 0 or a in signs}

    @cached_property
    def drawn_jumps(self) -> Mapping[int, int]:
        """The jumps that are drawn as snakes and ladders."""
        return {a: b for a, b in self.board.jumps.items() if a not in self.sign_jumps}


def as_design(given: Board | Design, rules: Rules | None = None) -> Design:
    """What a public function was handed, as a design."""
    board, rules = board_and_rules(given, rules)
    if not isinstance(given, Design):
        return Design(board, rules)
    return given if rules is given.rules else replace(given, rules=rules)


def word_faults(
    name: object,
    labels: Mapping[int, object],
    cards: Sequence[Card],
    language: object,
    text: Mapping[str, object],
) -> list[str]:
    """What is wrong with any of a design's words."""
    faults = text_faults("The name", name) + list(language_faults(language, text))
    for cell, label in labels.items():
        faults += text_faults(f"The label on cell {cell}", label)
    for number, card in enumerate(cards, 1):
        faults += card_faults(number, card)
    for key, sentence in text.items():
        faults += text_faults(f"The text for {quoted(key)}", sentence)
    return faults


def layout_faults(columns: object, shape: object = "rows") -> list[str]:
    """What is wrong with a number of columns, or with a shape."""
    faults = []
    if not is_between(columns, 0, MAX_BOARD_CELLS):
        wanted = f"a whole number from 1 to {MAX_BOARD_CELLS:,}"
        faults.append(f"columns must be {wanted}, not {quoted(columns)}.")
    if shape not in list(SHAPES):
        faults.append(f"shape must be {listed(SHAPES, 'or')}, not {quoted(shape)}.")
    return faults
