"""What our web server does outside the pages that Streamlit draws. app.py puts it together."""
