"""A lecturer's words on a page."""

import re

from markdown_it import MarkdownIt

from pages.kit import text


def test_words_keep_their_markup_and_start_none_of_streamlits():
    typed = ":smile: :red[a] :material/home: www.example.org a@example.org https://example.org ->"
    markdown = text.words(f"**{typed}** $x^2$")
    shown = MarkdownIt().renderInline(markdown).replace("&gt;", ">")
    assert shown.replace("\N{WORD JOINER}", "") == f"<strong>{typed}</strong> $x^2$"
    assert not re.search(r":[\w/]|www\.|\w@|->", shown)


def test_an_option_is_one_line_and_no_list():
    assert MarkdownIt().render(text.words("- a\n- b", inline=True)) == "<p>- a - b</p>\n"
