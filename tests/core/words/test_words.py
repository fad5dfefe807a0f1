"""A lecturer's words keep their meaning in every format, and a stranger's words can do nothing."""

import re
from html import escape
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recsys_core import limits, words
from recsys_core.worked.export import latex_document
from tests.support import AWKWARD, compiles, pdf_text

PIECES = [
    *AWKWARD,
    *("\n", "\n", "\n\n", "  \n", "\r\n", " ", "    ", "\t", "- ", "1. ", "7) ", "> ", "# ", "---", "```", "~~~", "a"),
    *("*", "**", "_", "`", "``", "$", "$$", r"\(", r"\)", r"\[", r"\]", "\\", "|", "[", "]", "!", "<", "&#10;", "\0"),
    *("$x^2$", "$<img src=a>$", "$![a](b)$", r"$\input{a}$", "$|a|$", "`<i>`", "`a\\\\|<i>`", "&lt;i&gt;", "\u2028"),
    *("\n|a|b|\n|-|-:|\n|", "[a](https://example.org/a_b)", "[a](javascript:b)", "<https://example.org>", "<a:b>"),
    *("[a]: https://example.org", "[a]", "<script>a</script>", "![`a`](https://example.org/a.png)", "<!-- a -->"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=30)
OUR_TAGS = {"div", "p", "h4", "blockquote", "ul", "ol", "li", "pre", "code", "em", "strong", "a", "br", "hr"}
OUR_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
TRUSTING = MarkdownIt("commonmark").enable("table")  # it lets HTML through, and knows no maths


def html(text, **options):
    return words.to_html(text, lambda latex, is_block: escape(f"[{latex}]" if is_block else f"({latex})"), **options)


def assert_inert(markup):
    assert set(re.findall(r"</?([^\s>/]+)", markup)) <= OUR_TAGS
    assert all(re.match("https?://", address, re.IGNORECASE) for address in re.findall(r'<a href="(.*?)"', markup))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*a* **b** `c`", "<p><em>a</em> <strong>b</strong> <code>c</code></p>"),
        ("a\nb  \nc", "<p>a b<br>c</p>"),
        ("# a", "<h4>a</h4>"),
        ("3. a\n4. b\n   - c", '<ol start="3"><li>a</li><li><p>b</p><ul><li>c</li></ul></li></ol>'),
        ("> a", "<blockquote><p>a</p></blockquote>"),
        ("```mermaid\n<a>\n  b\n```", "<pre><code>&lt;a&gt;<br>  b</code></pre>"),
        ("It costs $5 and $6.", "<p>It costs $5 and $6.</p>"),
        ("$x$ is 5", "<p>(x) is 5</p>"),
        (r"a $x$ b \(y\) $$z$$ c \[w\]", "<p>a (x) b (y)</p><div>[z]</div><p>c</p><div>[w]</div>"),
        ("> $$\n> a\n> + b\n> $$", "<blockquote><div>[a + b]</div></blockquote>"),
        ("<b>a</b> ![b c](https://example.org/p.png)", "<p>&lt;b&gt;a&lt;/b&gt; b c</p>"),
        ("[a](javascript:b) [c](/ndcg) https://example.org", "<p>a c https://example.org</p>"),
        (
            "[a](https://example.org/?b&c)",
            '<p><a href="https://example.org/?b&amp;c" target="_blank" rel="noopener noreferrer">a</a></p>',
        ),
        (
            "|a|\n|-:|\n|1|\nb",
            '<table><thead><tr><th align="right">a</th></tr></thead>'
            '<tbody><tr><td align="right">1</td></tr></tbody></table><p>b</p>',
        ),
    ],
)
def test_what_a_lecturer_writes_is_shown_and_its_markdown_means_the_same(text, expected):
    assert html(text) == expected
    assert html(words.to_markdown(text)) == expected


def test_one_line_has_no_block():
    text = "1. *a*\n\n$$x$$"
    assert html(text, inline=True) == "1. <em>a</em> (x)"
    assert words.to_markdown(text, inline=True) == r"1\. *a* $x$"
    assert words.to_latex(text, inline=True) == r"1. \emph{a} $x$"
    assert words.to_plain("# a\n\n- **b**c $x$\n- `d`") == "a bc $x$ d"


@given(texts, st.booleans())
def test_no_text_makes_a_tag_an_image_or_a_link_of_its_own(text, inline):
    assert_inert(html(text, inline=inline))
    assert_inert(TRUSTING.render(words.to_markdown(text, inline=inline)))


@given(texts)
def test_the_html_is_well_formed_and_has_the_letters_of_the_plain_text(text):
    markup = re.sub("<(br|hr)>", "", html(text))
    shown = "".join(ElementTree.fromstring(f"<div>{''.join(filter(str.isprintable, markup))}</div>").itertext())
    assert re.findall("[a-z]", shown) == re.findall("[a-z]", words.to_plain(text))


@given(texts, texts, st.sampled_from(["<!-- zqz -->", "<!--\n\nzqz\n-->"]))
def test_a_private_note_is_in_no_format_wherever_it_stands(before, after, note):
    text = before + note + after
    assert any("zqz" in found for found in words.notes(text))
    for written in (html(text), words.to_markdown(text), words.to_latex(text), words.to_plain(text)):
        assert "zqz" not in written


def test_a_note_on_a_line_of_its_own_does_not_end_a_paragraph():
    text = "a\n<!-- b\n\nc -->\nd <!-- e"
    assert html(text) == "<p>a d</p>"
    assert words.notes(text) == ["b\n\nc", "e"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_problem_has_its_line(line_end):
    lines = ["$x$ <!-- a", "", "-->", "b", r"$\a$", "", "- c", "  ![d](e)", "", "$$", "{", "$$", "|f|", "|-|", "|$^$|"]
    lines += ["", "<!-- g"]
    assert [line for line, _ in words.problems(line_end.join(lines))] == [4, 7, 9, 14, 16]


def test_any_words_compile(tmp_path):
    blocks = []

    @given(texts)
    def collect(text):
        blocks.extend([words.to_latex(text), words.to_latex(text, inline=True)])

    collect()
    starts = ["- " * 9, "> " * 9, "1. " * 9, "- > 1. - > 1. "]
    blocks += [words.to_latex(start + end) for start in starts for end in ("a", "", "# a", "***", "$$a$$")]
    blocks.append(words.to_latex("- |a|\n  |-|\n  |b|\n\n> |a|\n> |-|"))
    blocks.append(words.to_latex(f"[a](https://example.org/{'🎬' * 4_900})"))
    for piece in ("*", "↔", "*a ", r"$\qquad$", "a|"):
        blocks.append(words.to_latex((piece * limits.ENTRY_CHARACTERS)[: limits.ENTRY_CHARACTERS - 1] + "a"))
    assert compiles(latex_document(blocks, words.LATEX_PACKAGES), tmp_path, may_overflow=True)


def test_wide_things_fit_the_paper_and_names_stay_text(tmp_path):
    table = f"|a|b|\n|-|-:|\n|{'word ' * 40}|{'c' * 90}|"
    text = "\n\n".join([r"Tom & Jerry 100% <b>C#</b> \input{x}", table, f"$${'a + ' * 90}a$$", f"`{'w' * 300}`"])
    assert compiles(latex_document([words.to_latex(text)], words.LATEX_PACKAGES, r"\raggedright"), tmp_path)
    printed = pdf_text(tmp_path)
    assert r"Tom & Jerry 100% <b>C#</b> \input{x}" in printed
    assert printed.count("word") == 40


def test_a_few_words_cannot_make_a_large_table_or_repeat_a_long_address():
    text = f"[a]: https://example.org/{'b' * 2_000}\n\n" + "[a] " * 500
    assert len(html(text)) < 2 * len(text)
    for columns in (12, 500):
        text = "|a" * columns + "\n" + "|-" * columns + "\n" + "|\n" * 1_000
        assert html(text).count("<td") < len(text)
