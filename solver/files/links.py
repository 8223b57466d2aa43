"""Share links. A link is a board file's format number, a dot, and its JSON deflated in base 64."""

import base64
import json
import zlib

from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.files.board_file import FORMAT, read_board_file
from solver.files.draft import Draft
from solver.files.json_text import UNREADABLE, load_json
from solver.files.writing import to_document

MAX_LINK_LENGTH = 30_000  # Servers refuse a request of about twice this.
MAX_INFLATED_BYTES = 3_000_000

TOO_BIG_TO_SHARE = "This design is too big for a link. To share it, download it."
_TOO_BIG = "The link is too large to open. Ask for the board's file instead."
_DAMAGED = "The link is damaged, perhaps cut short. Ask for it again."


def to_link(design: Design) -> str:
    """The design as text for a link's query parameter."""
    if sum(len(picture.uri) for picture in design.pictures) > 2 * MAX_LINK_LENGTH:
        raise LimitError(TOO_BIG_TO_SHARE)  # No compression would be enough.
    document = to_document(design)
    document["jumps"] = [
        jump if len(jump) > 2 else [jump["from"], jump["to"]] for jump in document["jumps"]
    ]
    packed = zlib.compress(json.dumps(document, separators=(",", ":")).encode(), level=9)
    link = f"{document['format']}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    if len(link) > MAX_LINK_LENGTH:
        raise LimitError(TOO_BIG_TO_SHARE)
    return link


def from_link(link: str) -> Design:
    """The design in the text that `to_link` made."""
    if len(link) > MAX_LINK_LENGTH:
        raise LimitError(_TOO_BIG)
    version, _, payload = link.partition(".")
    if version not in map(str, range(1, FORMAT + 1)):
        if payload and version.isdigit():
            raise SolverError("The link comes from a later release. Upgrade the solver to open it.")
        raise SolverError(_DAMAGED)
    text = _inflated(payload)
    draft = Draft()
    try:
        document = load_json(text, draft.faults)
    except UNREADABLE:
        raise SolverError(_DAMAGED) from None
    if not isinstance(document, dict):
        raise SolverError(_DAMAGED)
    read_board_file(draft, document)
    return draft.build()


def _inflated(payload: str) -> str:
    """The JSON text in a link. zlib's checksum catches a link that was cut or changed."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(payload + "=="), MAX_INFLATED_BYTES)
        text = data.decode()
    except (ValueError, zlib.error):
        raise SolverError(_DAMAGED) from None
    if not inflater.eof:
        raise LimitError(_TOO_BIG) if inflater.unconsumed_tail else SolverError(_DAMAGED)
    return text
