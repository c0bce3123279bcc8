import subprocess

import pytest
import shares
import takes

import stickstage.services.voice  # noqa: F401 (it turns telemetry off, before any test can import Piper by itself)
from stickstage.clients.python.stack.local import LocalStack
from stickstage.clients.python.stack.standby import host_command
from stickstage.formats.model.kit.storage import FOLDER_VARIABLE


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Compiles before the workers start, so that no test waits for that or hears of it."""
    subprocess.run(host_command("compile"), check=False)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    shares.rotate(items)


@pytest.fixture(scope="module")
def play():
    """Plays a scene, given as a path or a dict, on a stack that the module's tests share."""
    with LocalStack() as stack:
        yield lambda scene: takes.record(stack, scene)


@pytest.fixture(scope="session", autouse=True)
def kits_folder(tmp_path_factory):
    """The user's own kits are neither seen nor touched."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER_VARIABLE, str(folder := tmp_path_factory.mktemp("kits")))
        yield folder


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """The user's own record of written files is neither seen nor touched."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def human():
    """The built-in kit's files."""
    from stickstage.services.mannequin.stage.wardrobe import built_in_kit

    return dict(built_in_kit().files)


@pytest.fixture
def fonts(tmp_path, monkeypatch):
    """An empty folder, which is the only one that this process reads fonts from."""
    from font_files import forget_fonts

    monkeypatch.setenv("STICKSTAGE_FONTS", str(tmp_path))
    forget_fonts()
    yield tmp_path
    forget_fonts()
