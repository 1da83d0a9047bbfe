"""The console in the languages that we ship."""

import pytest

from pairwright.model.notices import Notice
from pairwright.service.console.templating import environment
from tests.service.console.arbiter import Arbiter, entrants, text_of


@pytest.mark.parametrize(
    ("language", "heading", "warning"),
    [
        ("es-MX", "Blancas", "Un TRF no tiene id propios"),
        ("zh-TW", "白方", "TRF 沒有自己的 id"),
    ],
)
def test_pages_and_warnings_come_in_the_browsers_language(make_client, language, heading, warning):
    client = make_client()
    client.headers["Accept-Language"] = language
    arbiter = Arbiter(client, {"players": entrants(4)})
    arbiter.play(1)
    page = text_of(arbiter.get("rounds/1"))
    assert heading in page
    assert "White" not in page
    assert warning in text_of(arbiter.get("losses", to="trf16"))


def test_a_translated_sentence_names_a_criterion_in_words():
    params = {"name": "A", "best": "B", "criterion": "score-gap"}
    notice = Notice(code="candidate-worse", params=params, message="")
    said = environment("es").filters["said"](notice)
    assert said == "A es peor que B en «Diferencias de puntuación»."
