from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vkit.vassal import codec

TEXT = st.text("a\\';\t\0", max_size=5)


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        (["A", "B;C"], "A;B\\;C"),
        (["", ""], ";"),
        (["'a'", "'", "it's"], "''a'';''';it's"),
        (["\\a\\", "b\\"], "'\\a\\';b\\"),
        (["a\\;b"], "a\\\\;b"),
    ],
)
def test_known_strings(tokens, text):
    assert codec.encode(tokens, ";") == text
    assert codec.decode(text, ";") == tokens


@settings(max_examples=300)
@given(st.lists(TEXT, min_size=1, max_size=4))
def test_tokens_survive_or_are_refused(tokens):
    try:
        text = codec.encode(tokens, ";")
    except codec.UnwritableError as error:
        assert tokens[error.index].endswith("\\")
    else:
        assert codec.decode(text, ";") == tokens


@settings(max_examples=300)
@given(st.lists(TEXT.filter(lambda text: not text.endswith("\\")), min_size=1, max_size=5))
def test_nesting_is_encoding_in_pairs(tokens):
    text = tokens[-1]
    for outer in reversed(tokens[:-1]):
        text = codec.encode([outer, text], "\t")
    assert codec.nest(tokens) == text
    assert codec.unnest_exactly(text, len(tokens)) == tokens
    if "\t" not in tokens[-1] and "'" not in tokens[-1]:
        assert codec.unnest(text) == tokens


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(["a", "'", "\\", "\t", "\\\t", "\\\\\t"]), max_size=12).map("".join),
    st.integers(1, 5),
)
def test_any_text_is_unnested_as_decoding_level_by_level_would(text, count):
    tokens, rest = [], [text]
    while rest and len(tokens) < count - 1:
        outer, *rest = codec.decode(rest[0], "\t")
        tokens.append(outer)
    assert codec.unnest_exactly(text, count) == [*tokens, *rest[:1], *[""] * count][:count]


@given(st.lists(TEXT, min_size=1, max_size=4))
def test_encoding_is_escaping_each_token(tokens):
    with suppress(codec.UnwritableError):
        assert codec.encode(tokens, ";") == ";".join(codec.escape(token, ";") for token in tokens)


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="3 traits at most"):
        codec.unnest(codec.nest("abcd"), limit=3)
