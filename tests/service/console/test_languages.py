"""The console in the languages that we ship."""

import pytest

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
