"""Pictures of a design, and the text in them."""

import io

import numpy as np
from PIL import Image
from pypdf import PdfReader

from solver import analyze
from solver.render.sheets import PrintOptions
from solver.reports.picture import Picture


def picture(design, kind, heat=None, **options):
    return Picture(
        design, analyze(design.board, design.rules), heat, PrintOptions(**options)
    ).render(kind)


def pdf_text(data):
    return " ".join(
        " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).split()
    )


def photo(seed: int, size: tuple[int, int] = (1200, 900), kind: str = "JPEG") -> bytes:
    """An image file that is as hard to compress as a busy photograph."""
    levels = np.random.default_rng(seed).integers(256, size=(60, 80, 3), dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(levels).resize(size, Image.Resampling.BICUBIC).save(file, kind)
    return file.getvalue()
