"""A teacher's own pictures, from their files to the print and the game file."""

import base64
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from solver import Board, Design, SolverError, draw, load, load_picture
from tests.support.pictures import photo, picture

ORIENTATION, GPS, MAKE = 0x0112, 0x8825, 0x010F


def stored(label):
    return base64.b64decode(label.picture.uri.partition(",")[2])


def folder_of(files):
    Path("photos").mkdir()
    for name, data in files.items():
        Path("photos", name).write_bytes(data)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_shrunk_and_loses_its_metadata(tmp_path, kind):
    sideways = Image.new("RGB", (2000, 1000), "blue")
    sideways.paste("red", (0, 0, 1000, 1000))
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, MAKE: "Secret camera", GPS: {1: "N", 2: (51.0, 30.0, 0.0)}})
    sideways.save(tmp_path / "photo", kind, exif=exif)
    data = stored(load_picture(tmp_path / "photo"))
    kept = Image.open(io.BytesIO(data))
    assert (kept.size, dict(kept.getexif()), b"Secret" in data) == ((240, 480), {}, False)
    # Orientation 6 is a quarter turn clockwise, which brings the left half to the top.
    assert kept.convert("RGB").getpixel((120, 20)) == pytest.approx((255, 0, 0), abs=12)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_a_small_picture_keeps_nothing_but_its_pixels(tmp_path, kind):
    (tmp_path / "icon").write_bytes(photo(1, (9, 9), kind) + b"Secret")
    assert b"Secret" not in stored(load_picture(tmp_path / "icon"))


def test_every_file_that_cannot_be_used_is_named_at_once(cli):
    huge = io.BytesIO()
    Image.new("1", (9000, 9000)).save(huge, "PNG")
    folder_of(
        {
            "fine.jpg": photo(1),
            "phone.heic": b"\0\0\0\x18ftypheic" + bytes(40),
            "scan.bmp": photo(1, (9, 9), "BMP"),
            "drawing.svg": b"<svg onload='alert(1)'/>",
            "half.jpg": photo(1)[:5000],
            "huge.png": huge.getvalue(),
            "Thumbs.db": b"",
            "fine.AAE": b"",
        }
    )
    status, _, err = cli("design --pictures photos -o x.json")
    named = set(re.findall(r"\w+\.(?:heic|bmp|svg|jpg|png|db|AAE)", err))
    assert (status, Path("x.json").exists()) == (2, False)
    assert named == {"phone.heic", "scan.bmp", "drawing.svg", "half.jpg", "huge.png"}
    assert all(words in " ".join(err.split()) for words in ("HEIC", "60 million pixels"))


@pytest.mark.parametrize(
    "address",
    [
        "photo.png",
        "file:///photo.png",
        "data:image/svg+xml;base64,PHN2Zy8+",
        'data:image/png;base64,">',
    ],
)
def test_a_board_file_holds_only_images(tmp_path, address):
    document = {"jumps": [{"from": 4, "to": 9, "picture": "a"}], "pictures": {"a": address}}
    (tmp_path / "x.json").write_text(json.dumps({"format": 4} | document))
    with pytest.raises(SolverError, match="Picture 'a'"):
        load(tmp_path / "x.json")


@pytest.mark.slow
def test_thirty_photos_go_on_cells_in_order_and_make_a_small_game_file(cli):
    folder_of({f"word_{number}.jpg": photo(number) for number in range(1, 31)})
    assert cli("design --size 64 --pictures photos -o x.json").status == 0
    design = load("x.json")
    captions = [str(design.labels[cell]) for cell in sorted(design.labels)]
    assert captions == [f"word {number}" for number in range(1, 31)]
    assert cli("render x.json -o game.html").status == 0
    assert Path("game.html").stat().st_size < 2_000_000
    assert load("game.html") == design
    assert 'aria-label="word 30"' in Path("game.html").read_text("utf-8")


def test_a_sheets_picture_column_serves_jumps_and_cards(cli):
    folder_of({"cat.jpg": photo(1), "tap.png": photo(2, kind="PNG")})
    Path("photos/deck.csv").write_text(
        "Question,Picture,Answer\nWhat is it?,cat.jpg,Cat\n,tap.png,Tap"
    )
    Path("photos/bad.csv").write_text("Bad,Picture\nLeft it running,tap.png")
    assert (
        cli("design --size 36 --cards photos/deck.csv --bad photos/bad.csv -o x.json").status == 0
    )
    design = load("x.json")
    assert [card.question for card in design.cards] == [
        load_picture("photos/cat.jpg", "What is it?"),
        load_picture("photos/tap.png"),
    ]
    assert list(design.labels.values()) == [load_picture("photos/tap.png", "Left it running")]
    board, _, cards, key = PdfReader(io.BytesIO(picture(design, "pdf", kit=True)[0])).pages
    assert [len(page.images) for page in (board, cards, key)] == [1, 2, 2]


def test_a_missing_picture_is_named_with_its_line(cli):
    Path("deck.csv").write_text("Question,Picture,Answer\nWhat is it?,cat.jpg,Cat")
    assert "Line 2 names the picture 'cat.jpg'" in cli("design --cards deck.csv -o x.json").err


def test_mono_greys_pictures_signs_and_emoji(tmp_path):
    (tmp_path / "a.jpg").write_bytes(photo(1))
    labels = {2: load_picture(tmp_path / "a.jpg"), 3: "🍎 apple", 4: "An 🍊 too"}
    design = Design(Board(9), name="🍋", labels=labels | {5: load("goose").labels[31]})

    def most_colour(mono):
        draw(design, mono=mono).save(tmp_path / "x.png")
        return np.ptp(np.asarray(Image.open(tmp_path / "x.png").convert("RGB")), axis=2).max()

    assert most_colour(True) <= 2 < 200 < most_colour(False)
