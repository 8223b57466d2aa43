"""What a jump is called."""

Jump = tuple[int, int]  # Its start and its end.


def kind_of(start: int, end: int) -> str:
    """Up is a ladder, down is a snake."""
    return "ladder" if end > start else "snake"
