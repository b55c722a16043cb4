import pytest

from mealplanner.sentences import listed


@pytest.mark.parametrize(
    ("words", "sentence"),
    [("", ""), ("rice", "rice"), ("rice milk", "rice or milk"), ("leeks rice milk", "leeks, rice or milk")],
)
def test_only_the_last_two_words_have_the_conjunction_between_them(words, sentence):
    assert listed(words.split(), "or") == sentence
