"""Installing from a web server that the tests start on loopback."""

import base64
import gzip
import time
import zlib
from contextlib import suppress

import pytest
from packages.samples import house_rule, package, run
from packages.serving import Handler, serving

from rulewright import limits
from rulewright.packages import install, web

PACKAGE, LONGER = package(), house_rule("longer").encode()
PAGE = '\n<!DOCTYPE html>\n<html lang="en">\n<title>rules.yaml at main: games</title>\nformat: 1\n'
GZIP = {"Content-Encoding": "gzip"}
ROUTES = {
    "/race.zip": (200, {}, PACKAGE),
    "/%C3%A9p%C3%A9e%202.zip": (200, {}, PACKAGE),
    "/latest": (302, {"Location": "/moved"}, b""),
    "/moved": (301, {"Location": "race.zip"}, b""),
    "/loop": (302, {"Location": "/loop"}, b""),
    "/longer.yaml": (200, {}, LONGER),
    "/page": (200, {}, b"<html>"),
    "/broken": (500, {}, b""),
    "/cut": (200, {"Content-Length": len(PACKAGE)}, PACKAGE[:100]),
    "/cut-unsaid": (200, {"Content-Length": None}, PACKAGE[:100]),
    "/cut-chunk": (200, {"Content-Length": None, "Transfer-Encoding": "chunked"}, b"ff\r\nPK"),
    "/huge": (200, {"Content-Length": limits.PACKAGE_BYTES + 1}, b""),
    "/gzip": (200, GZIP, gzip.compress(PACKAGE)),
    "/deflate": (200, {"Content-Encoding": "deflate"}, zlib.compress(PACKAGE)),
    "/bare-deflate": (200, {"Content-Encoding": "deflate"}, zlib.compress(PACKAGE, wbits=-15)),
    "/twice": (200, {"Content-Encoding": "deflate, X-GZIP"}, gzip.compress(zlib.compress(PACKAGE))),
    "/not-really-gzip": (200, GZIP, PACKAGE),
    "/package.yaml": (200, {}, PACKAGE),
    "/to-accents": (308, {"Location": "/épée 2.zip".encode().decode("latin-1")}, b""),
    "/short": (302, {"Location": "/longer.yaml?signed=1"}, b""),
    "/raw": (200, {"Content-Type": "text/html", "Content-Encoding": "UTF-8"}, LONGER),
    "/raw-utf-16": (200, {}, LONGER.decode().encode("utf-16")),
    "/gzip.yaml": (200, GZIP, gzip.compress(LONGER)),
    "/cut-gzip.yaml": (200, GZIP, gzip.compress(LONGER)[:-12]),
    "/brotli": (200, {"Content-Encoding": "br"}, b"\x0b"),
    "/page.yaml": (200, {}, PAGE.encode()),
    "/page-utf-16.yaml": (200, {}, PAGE.encode("utf-16")),
    "/login.zip": (302, {"Location": "/page.yaml"}, b""),
    "/words": (200, {}, b"Sign in first"),
    "/to-file": (302, {"Location": "file:race"}, b""),
    "/swells": (200, GZIP, gzip.compress(bytes(100_000))),
    "/swells-deflated": (200, {"Content-Encoding": "deflate"}, zlib.compress(bytes(100_000))),
    "/long-unsaid": (200, {"Content-Length": None}, bytes(60_000)),
}


class Site(Handler):
    def do_GET(self):
        with suppress(OSError):  # the client may hang up
            if self.path == "/silent":
                time.sleep(0.5)
            elif self.path == "/drip":
                self.answer(200, {"Content-Length": None}, b"")
                for _ in range(500):
                    self.wfile.write(b"#")
                    time.sleep(0.01)
            else:
                self.answer(*ROUTES.get(self.path.partition("?")[0], (404, {}, b"")))


@pytest.fixture(scope="module")
def server():
    with serving(Site) as address:
        yield address


@pytest.mark.parametrize(
    "path",
    [
        *("/race.zip", "/latest", "/épée 2.zip", "/to-accents", "/race.zip?token=secret", "/package.yaml"),
        *("/gzip", "/deflate", "/bare-deflate", "/twice", "/not-really-gzip"),
    ],
)
def test_a_package(server, path):
    entry = install(server + path).entry
    assert (entry.id, entry.source) == ("race", server + path.removesuffix("?token=secret"))


@pytest.mark.parametrize("path", ["/longer.yaml", "/short", "/raw", "/raw-utf-16", "/gzip.yaml"])
def test_a_lone_yaml_file(server, path):
    install("race")
    assert install(server + path).entry.id == "longer"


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
        ("/cut-gzip.yaml", "damaged or cut off"),
        ("/brotli", "compressed it with `br`"),
        ("/page.yaml", "Link to the file itself"),
        ("/page-utf-16.yaml", "is a web page"),
        ("/login.zip", "is a web page"),
        ("/words", "is not a package"),
        ("/to-file", "less safe"),
        ("/short", "/short:4:10"),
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


@pytest.mark.parametrize("path", ["/swells", "/swells-deflated", "/long-unsaid"])
def test_the_limit_on_size_holds_before_and_after_decoding(server, monkeypatch, path):
    monkeypatch.setattr(limits, "PACKAGE_BYTES", 50_000)
    assert "larger than the limit" in run("install", server + path).stderr


@pytest.mark.parametrize(
    ("path", "limit", "words"),
    [("/silent", "_SILENCE_SECONDS", "no answer for"), ("/drip", "_MOST_SECONDS", "took more")],
)
def test_a_slow_server_is_given_up(server, monkeypatch, path, limit, words):
    monkeypatch.setattr(web, limit, 0.1)
    assert words in run("install", server + path).stderr


def test_a_proxy_is_used_with_its_login_unless_the_host_is_exempt(server, monkeypatch):
    asked = []

    class Proxy(Handler):
        def do_GET(self):
            asked.append((self.path, self.headers["Proxy-Authorization"]))
            self.answer(200, {}, PACKAGE)

    with serving(Proxy) as proxy:
        monkeypatch.setenv("http_proxy", proxy.replace("//", "//me:a%40b@"))
        assert "404" in run("install", f"{server}/gone").stderr
        monkeypatch.delenv("no_proxy")
        assert install(f"{server}/gone").entry.id == "race"
    assert asked == [(f"{server}/gone", f"Basic {base64.b64encode(b'me:a@b').decode()}")]


def test_a_proxy_that_can_not_be_used_is_named_without_its_password(server, monkeypatch):
    monkeypatch.delenv("no_proxy")
    monkeypatch.setenv("http_proxy", server.replace("http://", "socks5://me:secret@"))
    told = run("install", f"{server}/race.zip").stderr
    assert "`http_proxy` is not the address of an HTTP proxy" in told and "secret" not in told
