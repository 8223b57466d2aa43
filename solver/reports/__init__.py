"""The report, as Python, JSON, a notebook and a spreadsheet get it."""
