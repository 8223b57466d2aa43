import csv

import pytest

from solver.importers.table import rows_in


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " "])
def test_an_empty_cell_beside_a_quoted_one_keeps_its_column(delimiter):
    text = delimiter.join(["1", "", f'"a{delimiter}b"', "", "2", '"say ""hi"""', "3"])
    assert [row.cells for row in rows_in(text, delimiter)] == list(
        csv.reader([text], delimiter=delimiter)
    )
