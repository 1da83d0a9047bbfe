import pytest
from typer.testing import CliRunner

from pairwright.service.cli.serving import keys as command
from pairwright.service.store import keys


def test_only_the_whole_key_opens_and_none_of_its_secret_is_stored(store):
    key = keys.create_key(store, "Zoë club")
    assert keys.owner_of(store, key) == "Zoë club"
    near_miss = key[:-1] + ("0" if key[-1] != "0" else "1")
    assert [keys.owner_of(store, wrong) for wrong in (near_miss, key[:15], "", "é\0")] == [None] * 4
    with store.reading() as connection:
        assert key[16:32] not in str(connection.execute(keys.api_keys.select()).all())


def test_a_name_passes_to_a_new_key_only_on_purpose(store):
    old = keys.create_key(store, "club")
    with pytest.raises(keys.KeyNameTaken):
        keys.create_key(store, "club")
    new = keys.create_key(store, "club", same_owner=True)
    assert keys.revoke_keys(store, old.split("_")[1]) == 1
    assert (keys.owner_of(store, old), keys.owner_of(store, new)) == (None, "club")


def test_the_command_creates_lists_and_revokes(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(command, [*arguments, "--database", str(tmp_path / "keys.db")])

    key = run("create", "club").stdout.strip()
    assert run("list").stdout.split()[::2] == [key.split("_")[1], "active"]
    assert run("revoke", "club").exit_code == 0
    assert "revoked" in run("list").stdout
    assert isinstance(run("revoke", "club").exception, keys.NoSuchKey)
    assert isinstance(run("create", "a\nb").exception, keys.BadKeyName)
