"""A board is our one Streamlit component: a list of parts, such as tables, buttons and plots.

Python describes the parts, the scripts in web/ draw them, and the reader's actions come back to Python.
"""
