import io
import json
import random
import zipfile

import pytest

from pairwright.model.notices import Refusal
from pairwright.service.jobs.inputs import from_body, from_files
from pairwright.service.settings import Settings

SETTINGS = Settings(max_sections=5, max_unpacked_bytes=1000)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def refusal(read, given):
    with pytest.raises(Refusal) as raised:
        read(given, SETTINGS)
    return raised.value.code


def test_a_zip_gives_its_files_without_the_litter_of_desktops():
    names = ["u12/", "u12/a.trf", "__MACOSX/u12/._a.trf", ".DS_Store", "Thumbs.db", "./b.trf"]
    submission = from_body(zipped(dict.fromkeys(names, "x")), SETTINGS)
    assert submission.sections == [("u12/a.trf", "a", b"x"), ("./b.trf", "b", b"x")]


def test_a_spreadsheet_is_one_section_though_it_is_a_zip():
    sheet = zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""})
    assert from_files([("u12.xlsx", sheet)], SETTINGS).sections == [("u12.xlsx", "u12", sheet)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_documents_are_read_in_any_unicode_encoding(encoding):
    text = json.dumps({"sections": [{"name": "Sénior"}, "012 Open"]}, ensure_ascii=False)
    first, second = from_body(text.encode(encoding), SETTINGS).sections
    assert (first.name, json.loads(first.data)) == ("Sénior", {"name": "Sénior"})
    assert second == ("section-1", "section-1", b"012 Open")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b" ", "empty-job"),
        (zipped({}), "empty-job"),
        (b'{"sections": [', "bad-job-body"),
        (b'{"sections": []}', "invalid-field"),
        (b'{"players": []}', "invalid-field"),
        (b'{"sections": [1, 2, 3, 4, 5, 6]}', "limit-exceeded"),
        (zipped(dict.fromkeys("abcdef", "")), "limit-exceeded"),
        (zipped({"a": "0" * 600, "b": "0" * 600}), "zip-too-large"),
        (zipped({"a": "x"}, zipfile.ZIP_BZIP2), "bad-zip"),
        (zipped({"a": "x"})[:-9], "bad-zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_that_makes_no_job_is_refused(body, code):
    assert refusal(from_body, body) == code


@pytest.mark.parametrize("body", [b'{"players": []}', b'[{"players": []}]'])
def test_bare_documents_are_told_how_to_make_a_job(body):
    with pytest.raises(Refusal, match=r"“sections”.*as a list"):
        from_body(body, SETTINGS)


def test_a_lone_file_is_a_job_if_it_is_of_a_known_format():
    assert len(from_body(b"Name,Rating\nAna,2100\n", SETTINGS).sections) == 1
    assert refusal(from_body, b"not json") == "unknown-format"


def test_the_unpacked_limit_holds_for_all_zips_together():
    assert refusal(from_files, [("a.zip", zipped({"a": "0" * 600}))] * 2) == "zip-too-large"


def test_a_zip_that_understates_its_size_is_refused():
    honest = zipped({"a": "0" * 70_000})
    lying = honest.replace((70_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    assert refusal(from_body, lying) == "bad-zip"


def test_damage_anywhere_in_a_zip_gives_a_refusal_or_its_true_contents():
    whole, chance = zipped({"a.trf": "012 Open\n" * 20}), random.Random(1)
    for _ in range(2000):
        damaged = bytearray(whole)
        damaged[chance.randrange(4, len(whole))] = chance.randrange(256)
        try:
            sections = from_body(bytes(damaged), SETTINGS).sections
        except Refusal:
            continue
        assert [section.data for section in sections] == [b"012 Open\n" * 20]
