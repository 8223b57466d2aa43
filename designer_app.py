"""The board designer: `streamlit run designer_app.py`."""

from solver.dashboard.page import show_page

show_page()
