"""Where the shipped boards and the dashboard's script are: in the wheel, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

APP_SCRIPT = _ROOT / "designer_app.py"
START_VARIABLE = "SNAKES_LADDERS_START"  # Names the file that a new dashboard tab opens with.


def shipped_boards() -> dict[str, Path]:
    """The file of each shipped board, by its short name."""
    return dict(sorted((path.stem, path) for path in (_ROOT / "boards").glob("*.json")))
