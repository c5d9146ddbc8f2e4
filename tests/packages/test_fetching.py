"""Installing from a git repository in the scratch folder, and from a web server that the tests start on loopback."""

import os
import shutil
import subprocess
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from packages.samples import FILES, RULES, house_rule, installed, package, run, write

from rulewright import limits
from rulewright.packages import git, install
from rulewright.source import catalog
from rulewright.source.receipts import RECEIPT

PACKAGE = package()
HUNG_UP = threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/endless.git/"):
            return self.serve_endless_repository()
        status, headers, body = {
            "/race.zip": (200, {}, PACKAGE),
            "/%C3%A9p%C3%A9e%202.zip": (200, {}, PACKAGE),
            "/latest": (302, {"Location": "/moved"}, b""),
            "/moved": (301, {"Location": "race.zip"}, b""),
            "/loop": (302, {"Location": "/loop"}, b""),
            "/longer.yaml": (200, {}, house_rule("longer").encode()),
            "/page": (200, {}, b"<html>"),
            "/broken": (500, {}, b""),
            "/cut": (200, {"Content-Length": len(PACKAGE)}, PACKAGE[:100]),
            "/cut-unsaid": (200, {"Content-Length": None}, PACKAGE[:100]),
            "/cut-chunk": (200, {"Content-Length": None, "Transfer-Encoding": "chunked"}, b"ff\r\nPK"),
            "/huge": (200, {"Content-Length": limits.PACKAGE_BYTES + 1}, b""),
        }.get(self.path.partition("?")[0], (404, {}, b""))
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def serve_endless_repository(self):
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

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "127.0.0.1")


@pytest.mark.parametrize("path", ["/race.zip", "/latest", "/épée 2.zip", "/race.zip?token=secret"])
def test_a_download(server, path):
    assert install(server + path).entry.source == server + path.removesuffix("?token=secret")
    assert install(f"{server}/longer.yaml").entry.id == "longer"


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/gone", "the server said 404"),
        ("/broken", "the server said 500"),
        ("/loop", "redirects without end"),
        ("/page", "put `git+` in front"),
        ("/cut", "cut off after 100 of"),
        ("/cut-unsaid", "damaged or cut off"),
        ("/cut-chunk", "was cut off"),
        ("/huge", "larger than the limit"),
        ("/longer.yaml", "/longer.yaml:4:10"),
    ],
)
def test_a_failed_download_writes_nothing(server, home, path, words):
    result = run("install", server + path)
    assert result.exit_code == 1 and words in result.stderr
    assert not home.exists()


def test_a_password_is_never_shown(server):
    result = run("install", server.replace("//", "//me:secret@") + "/race.zip")
    assert result.exit_code == 1 and "secret" not in result.output


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """Version 1.0.0 is tagged, and 1.1.0 is the newest. Both are in games/race."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    folder = tmp_path_factory.mktemp("git") / "my games"
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}

    def git(*arguments):
        who = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
        subprocess.run(["git", *who, *arguments], cwd=folder, env=environment, check=True, capture_output=True)

    for version in ("1.0.0", "1.1.0"):
        write(folder / "games" / "race", FILES | {"rules.yaml": RULES.replace("1.0.0", version)})
        git("init")
        git("add", ".")
        git("commit", "-m", version)
        git("tag", "-a", f"v{version}", "-m", version)
    return folder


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
        ("@v9#games/race", "couldn't be fetched"),
        ("@-v#games/race", "is not the name of a tag"),
        ("#../..", "leads outside"),
        ("/nothing", "couldn't be fetched"),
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


@pytest.mark.skipif(os.name == "nt" or not shutil.which("git"), reason="needs git, and groups of processes")
@pytest.mark.parametrize(
    ("owner", "name", "value", "words"),
    [(limits, "REPOSITORY_BYTES", 1_000_000, "larger than the limit"), (git, "_MOST_SECONDS", 1, "took more than")],
)
def test_a_fetch_that_goes_on_and_on_is_stopped(server, monkeypatch, owner, name, value, words):
    HUNG_UP.clear()
    monkeypatch.setattr(owner, name, value)
    assert words in run("install", f"{server}/endless.git").stderr
    assert HUNG_UP.wait(5)
