"""Each of these fails if a new version of Streamlit has moved or changed what we reach for.

What needs a real server is tried in a browser: ending a visit whose tab has gone.
"""

import inspect

import streamlit
from streamlit import config
from streamlit.runtime import Runtime
from streamlit.testing.v1 import AppTest

from pages.kit import streamlit_internals


def test_streamlit_is_the_version_whose_internals_were_checked():
    advice = "Read streamlit_internals.py against the new source, run the exhaustive tests, and raise CHECKED_VERSION."
    assert streamlit.__version__ == streamlit_internals.CHECKED_VERSION, advice


def test_the_runtime_has_the_methods_that_we_call():
    for method in (Runtime.is_active_session, Runtime.close_session):
        assert list(inspect.signature(method).parameters) == ["self", "session_id"]
    assert isinstance(Runtime.stopped, property)


def script():
    import streamlit as st

    from pages.kit import streamlit_internals

    st.session_state["session"] = streamlit_internals.session_id()
    if upload := st.file_uploader("File"):
        st.session_state["taken"] = streamlit_internals.take_upload(upload)


def test_a_run_can_name_its_session_and_take_an_upload():
    app = AppTest.from_function(script, default_timeout=60)
    app.run()
    assert app.session_state["session"]
    app.file_uploader[0].upload("ratings.csv", b"1,2,3").run()
    assert app.session_state["taken"] == ("ratings.csv", b"1,2,3")


def test_the_cache_of_theme_options_is_what_a_run_uses():
    streamlit_internals.cache_theme_options()
    from streamlit.runtime.app_session import _populate_theme_msg

    assert "config.get_options_for_section(" in inspect.getsource(_populate_theme_msg)
    assert config.get_options_for_section("theme") is config.get_options_for_section("theme")
