from pathlib import Path

import pytest

from pairwright.service.settings import BadSetting, Settings, read_settings


def test_options_come_before_the_environment(monkeypatch):
    monkeypatch.setenv("PAIRWRIGHT_PORT", "9000")
    monkeypatch.setenv("PAIRWRIGHT_WORKERS", "3")
    monkeypatch.setenv("PAIRWRIGHT_ALLOWED_HOSTS", "Hall.test, desk.test")
    settings = read_settings(port=9001)
    assert (settings.port, settings.workers) == (9001, 3)
    assert settings.allowed_hosts == ("hall.test", "desk.test")


def test_a_bad_value_is_refused_by_the_name_of_its_variable(monkeypatch):
    monkeypatch.setenv("PAIRWRIGHT_MAX_SECTIONS", "many")
    with pytest.raises(BadSetting, match="PAIRWRIGHT_MAX_SECTIONS cannot be 'many'"):
        read_settings()


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2", "::1", "localhost"])
def test_loopback_needs_no_keys(host):
    assert not Settings(host=host).needs_keys


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.7", "localhost.test"])
def test_any_other_address_does(host):
    assert Settings(host=host).needs_keys


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in manual] == []
