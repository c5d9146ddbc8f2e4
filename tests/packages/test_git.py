"""Installing from git repositories in the scratch folder, by their path, over loopback and through a mock of ssh."""

import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
import zlib
from pathlib import Path

import pytest
from packages.samples import FILES, RULES, installed, run, write
from packages.serving import Handler, serving

from rulewright import limits
from rulewright.packages import git, install
from rulewright.source import catalog
from rulewright.source.receipts import RECEIPT

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
HUNG_UP = threading.Event()
ODD_TAGS = ["race@1.0.0", "@games/race@1.0.0", "race#1", "100%25", "épée(1)", "tag"]


class Endless(Handler):
    def do_GET(self):
        """A repository of plain files, whose one object goes on until the client hangs up."""
        self.send_response(200)
        self.end_headers()
        if "/objects/" not in self.path:
            self.wfile.write(b"ref: refs/heads/main\n" if "HEAD" in self.path else b"1" * 40 + b"\trefs/heads/main\n")
            return
        packer = zlib.compressobj(0)
        try:
            for _ in range(500):
                self.wfile.write(packer.compress(bytes(100_000)))
                time.sleep(0.01)
        except OSError:
            HUNG_UP.set()


def in_git(folder, *arguments):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True).stdout.decode().strip()


def make_repository(folder, *options):
    """Version 1.0.0 is tagged, and 1.1.0 is the newest. Both are in games/race."""
    for version in ("1.0.0", "1.1.0"):
        write(folder / "games" / "race", FILES | {"rules.yaml": RULES.replace("1.0.0", version)})
        in_git(folder, "init", "--initial-branch=main", *options)
        in_git(folder, "add", ".")
        in_git(folder, "commit", "-m", version)
        in_git(folder, "tag", "-a", f"v{version}", "-m", version)
    for tag in ODD_TAGS:
        in_git(folder, "tag", tag, "HEAD~")
    in_git(folder, "update-server-info")
    return folder


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return make_repository(tmp_path_factory.mktemp("git") / "my games")


@pytest.fixture(scope="module", params=["sha1", "sha256"])
def either_hash(request, tmp_path_factory):
    return make_repository(tmp_path_factory.mktemp("git") / "games", f"--object-format={request.param}")


def version_from(url, tag=None):
    """Having checked that the source which is listed leads to the same files."""
    entry = install(url, tag=tag, subfolder="games/race", replace=True).entry
    assert install(entry.source).was_there
    return entry.version


@pytest.fixture
def _no_playouts(monkeypatch):
    """For speed, where a test installs again and again."""
    monkeypatch.setattr("rulewright.checking.playouts.USUAL_GAMES", 1)


@pytest.mark.parametrize(
    ("arguments", "version"),
    [
        (["git+{url}#games/race"], "1.1.0"),
        (["git+{url}@v1.0.0#subdirectory=games/race"], "1.0.0"),
        (["{url}", "--tag", "v1.0.0", "--subfolder", "games/race"], "1.0.0"),
        (["{path}", "--tag", "v1.0.0", "--subfolder", "games/race"], "1.0.0"),
    ],
)
def test_a_repository(repository, arguments, version):
    result = run("install", *(word.format(url=repository.as_uri(), path=repository) for word in arguments))
    assert result.exit_code == 0 and installed()["race"] == version
    assert {path.name for path in (catalog.installed_folder() / "race").iterdir()} == {
        RECEIPT,
        *(Path(name).parts[0] for name in FILES),
    }
    (listed,) = (entry for entry in catalog.listing() if entry.id == "race")
    assert install(listed.source).was_there


@pytest.mark.parametrize(
    ("tail", "words"),
    [
        ("", "`--subfolder`: games/race"),
        ("@v9#games/race", "has no tag or branch `v9`"),
        ("@mian#games/race", "Did you mean `main`?"),
        ("@0000000#games/race", "has no commit, tag or branch `0000000`"),
        ("@main:other#games/race", "is not the name of a tag"),
        ("@+main#games/race", "is not the name of a tag"),
        ("@-v#games/race", "is not the name of a tag"),
        ("#../..", "leads outside"),
        ("/nothing", "does not appear to be a git repository"),
    ],
)
def test_a_failed_fetch_writes_nothing(repository, home, tail, words):
    result = run("install", f"git+{repository.as_uri()}{tail}")
    assert result.exit_code == 1 and words in result.stderr
    assert not home.exists()


def test_a_repository_over_the_limit_is_refused(repository, home, monkeypatch):
    monkeypatch.setattr(limits, "REPOSITORY_BYTES", 100_000)
    result = run("install", f"git+{repository.as_uri()}#games/race")
    assert result.exit_code == 1 and "larger than the limit of 100,000 bytes" in result.stderr
    assert not home.exists()


@pytest.mark.skipif(os.name == "nt", reason="needs groups of processes")
@pytest.mark.parametrize(
    ("owner", "name", "value", "words"),
    [(limits, "REPOSITORY_BYTES", 1_000_000, "larger than the limit"), (git, "_MOST_SECONDS", 1, "took more than")],
)
def test_a_fetch_that_goes_on_and_on_is_stopped(monkeypatch, owner, name, value, words):
    HUNG_UP.clear()
    monkeypatch.setattr(owner, name, value)
    with serving(Endless) as server:
        assert words in run("install", f"{server}/endless.git").stderr
        assert HUNG_UP.wait(5)


@pytest.mark.usefixtures("_no_playouts")
@pytest.mark.parametrize("tag", ODD_TAGS)
def test_a_tag_may_have_any_name_that_git_allows(repository, tag):
    assert version_from(repository.as_uri(), tag) == "1.0.0"


@pytest.mark.usefixtures("_no_playouts")
def test_either_hash_by_tag_and_by_whole_or_short_id(either_hash):
    url, first = either_hash.as_uri(), in_git(either_hash, "rev-parse", "HEAD~")
    assert version_from(url) == "1.1.0"
    assert [version_from(url, tag) for tag in ("v1.0.0", first, first[:7])] == ["1.0.0"] * 3


@pytest.mark.usefixtures("_no_playouts")
def test_a_plain_web_server_with_git_in_another_language(repository, monkeypatch):
    class Files(Handler):
        def do_GET(self):
            path = repository / ".git" / self.path.partition("?")[0].partition("games.git/")[2]
            self.answer(200, {}, path.read_bytes()) if path.is_file() else self.answer(404, {}, b"")

    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("LANGUAGE", "de")
    with serving(Files) as server:
        assert version_from(f"{server}/games.git") == "1.1.0"
        assert version_from(f"{server}/@club/a@b/games.git", "race@1.0.0") == "1.0.0"
        assert version_from(f"{server}/games.git", in_git(repository, "rev-parse", "HEAD~")) == "1.0.0"
    assert "does not appear to be a git repository" in run("install", f"git+{repository.as_uri()}/nothing").stderr


@pytest.mark.skipif(os.name == "nt", reason="the hook is a shell script")
def test_the_users_own_settings_do_not_stand_in_the_way(repository, tmp_path, monkeypatch):
    write("hooks", {"post-checkout": "#!/bin/sh\nexit 1\n"})
    os.chmod("hooks/post-checkout", 0o755)
    write(".", {"config": f"[core]\nhooksPath = {tmp_path / 'hooks'}\n"})
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    assert version_from(repository.as_uri()) == "1.1.0"


def test_a_repository_with_nothing_to_take_by_default_says_so(repository, tmp_path):
    in_git(tmp_path, "init", "--bare", "--initial-branch=trunk", "bare.git")
    assert "the repository is empty" in run("install", "bare.git").stderr
    in_git(repository, "push", str(tmp_path / "bare.git"), "main")
    assert "Name one with `--tag`: main." in run("install", "bare.git").stderr


@pytest.mark.parametrize(
    ("cause", "hint"),
    [
        ("git@localhost: Permission denied (publickey)", "knows your ssh key"),
        ("Host key verification failed", "check its key"),
        ("ssh: connect to host localhost port 22: Connection refused", "Check the address"),
    ],
)
@pytest.mark.parametrize("before", ["Warning: Permanently added a key to the list of known hosts.", "Welcome!\n" * 9])
def test_the_cause_is_told_whatever_ssh_says_first(tmp_path, monkeypatch, before, cause, hint):
    said = f"{before}\r\n{cause}.\r\n"
    write(".", {"ssh.py": f"import sys; sys.stderr.write({said!r}); sys.exit(255)"})
    monkeypatch.setenv("GIT_SSH_COMMAND", shlex.join([sys.executable, "-S", str(tmp_path / "ssh.py")]))
    monkeypatch.setenv("GIT_SSH_VARIANT", "ssh")
    told = run("install", "git@localhost:games.git").stderr
    assert f"{cause}.\n" in told and hint in told and "Permanently" not in told
