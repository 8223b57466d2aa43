"""Share links: a whole design as its format, a dot, and its document, deflated, in base 64."""

import base64
import json
import zlib

from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.files.board_file import FORMAT, read_board_file
from solver.files.draft import Draft
from solver.files.json_text import UNREADABLE, load_json
from solver.files.writing import to_document

START_VARIABLE = "SNAKES_LADDERS_START"  # Holds the link that a new dashboard tab opens with.
MAX_LINK_LENGTH = 30_000  # Servers refuse a request of about twice this.
MAX_INFLATED_BYTES = 3_000_000


def to_link(design: Design) -> str:
    """The value of the link's query parameter."""
    document = to_document(design)
    document["jumps"] = [j if "label" in j else [j["from"], j["to"]] for j in document["jumps"]]
    packed = zlib.compress(json.dumps(document, separators=(",", ":")).encode(), 9)
    link = f"{document['format']}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    if len(link) > MAX_LINK_LENGTH:
        raise LimitError("This design has too much text for a link. Download it to keep it.")
    return link


def from_link(link: str) -> Design:
    """The design in a link. zlib's checksum catches a link that was cut or changed."""
    too_big = LimitError("The link is too large to open. Ask for the board's file instead.")
    damaged = SolverError("The link is damaged, perhaps cut short. Ask for it again.")
    version, _, payload = link.partition(".")
    if len(link) > MAX_LINK_LENGTH:
        raise too_big
    if version not in map(str, range(1, FORMAT + 1)):
        later = SolverError("The link comes from a later release. Upgrade the solver to open it.")
        raise later if payload and version.isdigit() else damaged
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(payload + "=="), MAX_INFLATED_BYTES)
        text = data.decode()
    except (ValueError, zlib.error):
        raise damaged from None
    if not inflater.eof:
        raise too_big if inflater.unconsumed_tail else damaged
    draft = Draft()
    try:
        document = load_json(text, draft.faults)
    except UNREADABLE:
        raise damaged from None
    if not isinstance(document, dict):
        raise damaged
    read_board_file(draft, document)
    return draft.build()
