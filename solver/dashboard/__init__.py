"""The Streamlit dashboard: read a control, make an edit, show the figures."""
