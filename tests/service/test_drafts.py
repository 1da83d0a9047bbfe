import io

import pytest
from pypdf import PdfReader

from pairwright.exports.files import Reading
from pairwright.service.tasks import run_on
from tests.stories import section


@pytest.mark.parametrize("task", ["pairings", "explain"])
def test_a_pdf_of_a_draft_says_so_and_one_of_an_earlier_round_does_not(task):
    event = section(4, "1 1-0 3, 4 0-1 2", "2 1-0 1, 3 1-0 4")
    for round, is_stamped in ((1, False), (2, True)):
        reading = Reading(event, "json", is_draft=True)
        printed = run_on(task, reading, {"round": round, "format": "pdf"})
        text = PdfReader(io.BytesIO(printed.data)).pages[0].extract_text()
        assert ("DRAFT" in text) == is_stamped
