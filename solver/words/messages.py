"""Faults and notes as a code and its values, so that each edge can put them in its own words.

The sentences here are for files, Python and the command line. The designer rewords those that name
a flag, and any edge may put its own name for a rule in place of `rule`.
"""

from collections.abc import Iterable
from typing import Any

SENTENCES = {
    # The board
    "size": "The size must be a whole number from 2 to {most:,}, not {given}.",
    "not-pairs": "{name} must be a mapping or a list of pairs, not {given}.",
    "not-a-pair": "{given} in {name} is not a pair of whole numbers.",
    "jump-off-board": "The jump {start} → {end} is off the board. Use cells 1 to {size}.",
    "jump-to-itself": "The jump {start} → {end} starts and ends on the same cell. Move one end.",
    "jump-from-finish": "The jump {start} → {end} starts on the final cell, where the game is "
    "over. Move its start.",
    "shared-start": "The jump {start} → {end} shares its start with {start} → {other}. "
    "Keep one of them.",
    "cycle": "Jumps form a cycle: {path}. Move or remove one.",
    "placement": "The jump {start} → {end} touches the {edge} cell. Move it, or allow this with "
    '--edge-jumps ("edge_jumps": true in the file).',
    "cell-off-board": "The {noun} {cell} is off the board. Use cells 1 to {last}.",
    "cell-on-finish": "The {noun} {cell} is the final cell, where the game is over. "
    "Choose another.",
    "cell-on-jump": "The {noun} {cell} starts a jump. Keep one of the two.",
    "cell-twice": "The {noun} {cell} is listed twice. Keep one.",
    "cell-turns": "The {noun} {cell} must cost 1 to {most} turns, not {given}.",
    "cell-clash": "The {noun} {cell} cannot also be a {second}. Keep one of the two.",
    "no-size": "The file states no size, so it is {size}. Add it in the form size: 120, or give "
    "it with --size.",
    "doubtful-size": "The size is in doubt: it could be {sources}. Give it with --size.",
    "from-zero": "The file seems to number its cells from 0: {sign}. Add --from-zero to add 1 to "
    "each, or --no-from-zero if its first cell is 1, and a jump to 0 goes back to the start.",
    "matrix-from-zero": "A matrix numbers its own cells, from 1. Leave out --from-zero.",
    "not-unicode": "The file is not UTF-8, so it was read as {encoding}.",
    "first-sheet": "The sheet {sheet} was read, and not {others}. To choose one, add its name to "
    "the file's, as in “FILE#{other}”.",
    "unused": "Not used from the file: {names}.",
    # The rules
    "must-be": "{rule} must be {wanted}, not {given}.",
    "seat-count": "{rule} must list {least} to {most} seats, not {count}, or be one number.",
    "seats-disagree": "{rule} lists {count} seats, but players is {players}. Make them agree.",
    "absent-faces": "{rule} lists {faces}, which the die {die} never shows. "
    "Change the list or the die.",
    "every-face": "{rule} lists every face, so a turn never ends. Leave one out.",
    "endless-choice": "With {die}, every throw lets a player choose a roll that {rule} lists, so a "
    "turn need never end. Leave one out.",
    "no-extra-rolls": "{rule} needs a roll that earns another: set {other} too, such as to 6.",
    "two-meetings": "{rule} and {other} both say what a landing on another piece does. Keep one.",
    "too-many-throws": "{rule} looks at each die, but {die} has over {most:,} different throws. "
    "Use fewer or smaller dice.",
    "nothing-to-pick": "{rule} needs several dice to pick from, such as 2d6, and not {die}.",
    "back-twice": "{rule} cannot go with a face that moves back, such as {face}. Keep one.",
    "start-on-hold": "Play cannot start on {cell}, which is a hold cell. Move one of them.",
    "throw-past-end": "A first throw of {dice} leads to {cell}, past the final cell, {size}. "
    "Choose a cell on the board.",
    "at-count": "{rule} must list where {least} to {most} pieces stand, not {given}.",
    "start-past-end": "Play cannot start on {cell}: start below the final cell, {size}.",
    "start-on-jump": "Play cannot start on {cell}, where a jump starts. Move one of them.",
    "too-many-steps": "Cells times die faces may be at most {most:,}. Use a smaller board or die.",
    "explorer-limit": "Under these rules a piece's states times its outcomes may be at most "
    "{most:,}. Use a smaller board or die.",
    # Limits of the methods. Those in lower case follow "The distribution is left out: ".
    "unproven": "No answer could be proven within the work limit: this board is large, has many "
    "long jumps, and is slow to finish. Use fewer cells or shorter jumps.",
    "fraction-limit": "The exact fraction would take too long. It is always given up to "
    "{states:,} cells, and up to about 40,000 if the jumps are short.",
    "first-visit-limit": "What-ifs are worked out for means up to {most:.0e} turns.",
    "unsettled": "its tail did not settle within the work limit",
    "work-limit": "it does not settle within the work limit",
    "mean-limit": "it is worked out for means up to {most:.0e}",
    "free-step-limit": "it is worked out for up to {most} rolls a turn",
    "state-limit": "under these rules it is worked out for up to {most:,} cells",
    "drama-limit": "games on this board are too long to follow turn by turn",
    "position-limit": "there are too many positions",
    "too-long-to-play": "these games are too long to solve or to simulate",
    # Advice that names a flag
    "past-float": "Some figures are finite, but too large for a float. --exact gives the mean.",
    "estimate": "With {meeting}, the whole game's figures (≈) are estimates from {games:,} "
    "simulated games{error}.",
    "thorough": "--thorough makes them exact, and may take minutes.",
    "aim-at-most": "To make 9 games in 10 fit that time, add --percentile 90.",
    "aim-at-mean": "To aim at the average instead, leave out --percentile.",
    "no-board": "No board with a certain finish was found. Change the number of jumps, or let "
    "them cross (--free).",
    "no-more-boards": "The boards have run out: no other was found that differs from the ones "
    "before it. Ask for fewer, or use more cells or jumps.",
    "no-tidy-room": "{count} jumps do not fit on {size} cells without crossing, but {most} would. "
    "{larger} Or let them cross (--free).",
    "no-room": "{count} jumps do not fit on {size} cells, but {most} would. {larger}",
    "unasked": "The board has cards, but no cell asks a question. Add --questions jumps.",
    "no-font": "No font has {letters}, which will print as a box. Install {fonts}, or give "
    "a font with --font.",
}


class Message(str):
    """A sentence that keeps the `code` and `values` it was made from.

    >>> fault = Message("every-face", rule="roll_again_on")
    >>> fault.reworded(rule="--roll-again-on")
    '--roll-again-on lists every face, so a turn never ends. Leave one out.'
    """

    code: str
    values: dict[str, Any]

    def __new__(cls, code: str, **values: Any) -> "Message":
        message = super().__new__(cls, SENTENCES[code].format(**values))
        message.code, message.values = code, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.code,), self.values

    def reworded(self, sentence: str | None = None, **values: Any) -> str:
        """In another sentence, or with other words for some values."""
        return (sentence or SENTENCES[self.code]).format(**self.values | values)


def with_code(sentences: Iterable[str], code: str) -> list[Message]:
    """Those of the sentences that are messages with this code."""
    return [one for one in sentences if isinstance(one, Message) and one.code == code]
