import re

from markdown_it import MarkdownIt

from tests.essays import ANSWER, ESSAY, REASON, THESIS
from tests.server.views import position_of, selected


def hover(client, uri, text, words):
    return client.about(uri, "textDocument/hover", position=position_of(text, words))


def test_the_hover_explains_the_span(client, essay):
    found = hover(client, essay, ESSAY, THESIS)
    value = found["contents"]["value"]
    assert re.match(r"\*\*Thesis\*\* · \d\d% sure", value)
    assert "the position that the whole essay argues for" in value and "“I believe”" in value
    assert "This claim supports it" in value and "This counter claim opposes it" in value
    assert selected(ESSAY, found["range"]) == THESIS


def test_there_is_no_hover_on_a_title(client, essay):
    assert hover(client, essay, ESSAY, "Teenagers") is None


def test_an_essays_words_stay_text(client, uri):
    text = ESSAY.replace("of us walk or", "of us <b>[of](command:x)</b> `or`")
    client.configure(names={"claim": "![a](b)"})
    client.open(uri, text)
    page = MarkdownIt().render(hover(client, uri, text, REASON)["contents"]["value"])
    assert "&lt;b&gt;[of](command:x)" in page
    assert set(re.findall(r"<(\w+)", page)) <= {"p", "strong", "ul", "li"}


def test_hover_and_navigation_lead_to_no_hidden_span(client, essay):
    client.configure(elements={"counter_claim": False})
    assert "opposes" not in hover(client, essay, ESSAY, THESIS)["contents"]["value"]
    assert "answers" not in hover(client, essay, ESSAY, ANSWER)["contents"]["value"]
    assert not client.about(essay, "textDocument/definition", position=position_of(ESSAY, ANSWER))
