import json
from datetime import date

import pytest
import rfc8785
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardgolf.eventstore import BadJson, TooDeep, canonical, parse

quick = settings(max_examples=300)

# Short texts of the very characters that the shortcut looks for, beside any text at all.
texts = st.text('01.e-+":\\u\x1f\x7f\u2028é\ud7ff\ue000\uffff🂡', max_size=6) | st.text(
    st.characters(codec="utf-8", exclude_characters="\0")
)
numbers = st.integers(-(2**53) + 1, 2**53 - 1) | st.floats(allow_nan=False, allow_infinity=False)
values = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=8,
)


@quick
@given(values)
@example([30.0, -0.0, 1e21, 1e-7, 1e16, 5e-324])
@example({"\uffff": 1, "🂡": 2})
@example("\\u0000")
@example(1e16)
@example({"a": 1e20})
@example((1, 2**53 - 1))
def test_canonical_text_is_that_of_the_rfc8785_package(value):
    assert canonical(value) == rfc8785.dumps(value).decode()


@quick
@given(values, st.booleans(), st.sampled_from([None, 2]))
@example([1e16, -1e20, 1e300], True, None)
def test_any_spelling_of_a_value_parses_to_the_same_canonical_text(value, ascii, indent):
    spelled = json.dumps(value, ensure_ascii=ascii, indent=indent)
    assert canonical(parse(spelled)) == canonical(value)


@pytest.mark.parametrize(
    "value",
    [
        float("nan"),
        float("inf"),
        2**53,
        -(2**53),
        "\0",
        "\\\0",
        {"\0": 1},
        "\ud800",
        {1: 2},
        {1.5: 2},
        {None: 1},
        {True: 1},
        {1: 2, "a": 3},
        b"",
        {1},
        date(2031, 5, 1),
    ],
    ids=ascii,
)
def test_what_other_readers_would_change_is_not_written(value):
    with pytest.raises(BadJson):
        canonical(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not JSON"),
        ("{} {}", "not JSON"),
        ('{"a": 1,}', "not JSON"),
        ("NaN", "NaN is not a number"),
        ("[-Infinity]", "Infinity is not a number"),
        ("1e999", "1e999 is not a number"),
        ('{"a": 1, "\\u0061": 2}', "'a' stands twice"),
        ('"\\u0000"', "NUL"),
        ('"\\ud800"', "surrogate"),
        ('"\ud800"', "surrogate"),
        pytest.param("9" * 5000, "digits", id="long number"),
    ],
    ids=ascii,
)
def test_what_readers_disagree_on_is_not_read(text, cause):
    with pytest.raises(BadJson, match=cause):
        parse(text)


def test_nesting_stops_at_32_and_brackets_in_text_do_not_count():
    assert canonical(parse("[" * 32 + "]" * 32)) == "[" * 32 + "]" * 32
    assert parse(json.dumps(['\\"' + "[" * 99])) == ['\\"' + "[" * 99]
    for text in "[" * 33 + "]" * 33, '{"a":' * 100_000, '["\\\\",' + "[" * 33:
        with pytest.raises(TooDeep):
            parse(text)


def test_a_whole_number_reads_the_same_however_it_is_spelled():
    assert [type(n) for n in parse("[30, 30.0, 3e1, 30.5]")] == [int, int, int, float]


@quick
@given(st.text('[]{}",:\\u0d8 1e.-ntNaI', max_size=30) | st.text())
def test_any_text_is_read_as_json_or_refused(text):
    try:
        value = parse(text)
    except BadJson:
        return
    assert value == json.loads(text)
