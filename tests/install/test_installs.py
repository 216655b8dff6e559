"""The two ways to install it without a checkout."""

import sys
import zipfile

import pytest

from tests.install.installed import PACKAGES, ROOT, do_the_main_job, install, succeed

pytestmark = pytest.mark.usefixtures("loaded_encoder")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("jotkeep-*.whl")
    return wheel


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(wheel):
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*") if file.is_file())
    wanted = {
        file.relative_to(ROOT).as_posix()
        for file in files
        if "__pycache__" not in file.parts and file.name != ".DS_Store"
    }
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert {name for name in packed if not name.endswith(".DS_Store")} == wanted
    assert {"md", "po", "toml", "npz"} <= {name.rpartition(".")[2] for name in wanted}


async def test_from_a_wheel(wheel, tmp_path):
    await do_the_main_job(install(tmp_path / "environment", wheel), tmp_path)


async def test_from_a_git_url(tmp_path):
    # A repository of the files as they are now, so that changes are tested before their commit.
    repository = tmp_path / "jotkeep.git"
    succeed("git", "init", "--quiet", "--bare", repository)
    git = ("git", f"--git-dir={repository}", f"--work-tree={ROOT}")
    succeed(*git, "add", "--all", cwd=ROOT)
    succeed(*git, "-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "All")
    await do_the_main_job(install(tmp_path / "environment", f"git+{repository.as_uri()}"), tmp_path)
