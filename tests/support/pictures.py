"""Pictures of a design, and the text in them."""

import io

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
