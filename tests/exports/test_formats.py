import pytest

from pairwright.exports.formats import WRITERS, read, write
from tests.service.terminal import EXAMPLES, pairwright


@pytest.mark.parametrize("to", WRITERS)
def test_a_batch_names_a_file_as_its_writer_does(to, tmp_path):
    name = "club-night" if to == "pgn" else "go-mcmahon"
    source = EXAMPLES / f"{name}.json"
    written = write(read(source.read_bytes()).tournament, to)
    pairwright("batch", source, "--out", tmp_path, "--task", "convert", "--to", to)
    assert (tmp_path / f"{name}{written.suffix}").read_bytes() == written.data
