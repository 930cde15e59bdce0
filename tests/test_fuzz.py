"""Each parser gives a result or its own error, whatever it is fed. FUZZ sets how many inputs each gets."""

import esper
import pytest

from engine_plugin import ActionMap, ControlsError, RecordingError, Replay, install
from engine_plugin.formats.profile import ProfileError, load_profile, save_profile
from engine_plugin.sources.remote.mqtt import parse_payload
from tests.rigs.mutants import both_ways, mutants
from tests.test_controls_file import DEFAULTS, everything
from tests.test_profiles import VERSION_1 as PROFILE
from tests.test_replay import VERSION_1 as RECORDING
from tests.test_replay import watch
from tests.test_stored_samples import SAMPLES

SETTINGS = (SAMPLES / "v2-overrides.toml").read_text()


def test_damaged_controls_load_and_save_or_raise_our_error(tmp_path):
    defaults, path = tmp_path / "defaults.toml", tmp_path / "mutant.toml"
    defaults.write_text(DEFAULTS)

    def read(data):
        path.write_bytes(data)
        ActionMap.load(path)

    def read_as_overrides(data):
        path.write_bytes(data)
        controls = ActionMap.load(defaults, overrides=path)
        controls.rebind("jump", "key.j")
        try:
            controls.save(path)
            assert everything(ActionMap.load(defaults, overrides=path)) == everything(controls), data
        except ControlsError as error:
            pytest.fail(f"{data} loaded, and then: {error}")

    both_ways(read, DEFAULTS, ControlsError)
    both_ways(read_as_overrides, DEFAULTS + 'extra.x = 1\n[more.charge]\nbind = "key.ctrl + char.+"\n', ControlsError)
    both_ways(read_as_overrides, SETTINGS, ControlsError)
    for data in mutants(SETTINGS):
        path.write_bytes(data)
        ActionMap.load(defaults, overrides=path, on_error=lambda error: None)


def test_damaged_profiles(tmp_path):
    def read(data):
        (path := tmp_path / "mutant.toml").write_bytes(data)
        profile = load_profile(path)
        save_profile(path, profile)
        assert load_profile(path) == profile

    both_ways(read, PROFILE, ProfileError)


@pytest.mark.parametrize("version", [1, 2])
def test_damaged_recordings(tmp_path, version):
    def read(data):
        (tmp_path / "mutant").write_bytes(data)
        esper.switch_world(str(len(esper.list_worlds())))
        with install(sources=[replay := Replay(tmp_path / "mutant")]) as plugin:
            watch(plugin)
            for _ in range(7):
                esper.process()
            assert replay.finished
        if replay.error:
            raise replay.error

    mid_game = b"".join((SAMPLES / "v2-begun-mid-game.rec").read_bytes().splitlines(keepends=True)[:5])
    both_ways(read, RECORDING if version == 1 else mid_game, RecordingError)


def test_damaged_mqtt_payloads():
    results = [parse_payload(data) for data in mutants('{"type": "demo", "input": "LEFT_P"}')]
    assert None in results and ("LEFT_P", False) in results
