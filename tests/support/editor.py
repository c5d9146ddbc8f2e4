"""Stands in for an editor: it starts `rulewright lsp`, and talks to it through pytest-lsp's client."""

import asyncio
import re
import sys
from pathlib import Path

import pytest_lsp
from lsprotocol import types
from pygls import uris

PATIENCE = 40  # seconds; nothing takes this long, but a test must end


class Editor:
    """A place is given as a piece of the file's text with a `|` in it. Columns are UTF-16 units."""

    def __init__(self, capabilities="visual-studio-code", folders=()):
        self.loop = asyncio.new_event_loop()
        self.texts, self.versions, self.published = {}, {}, {}
        self.questions, self.answer = [], None
        config = pytest_lsp.ClientServerConfig([sys.executable, "-m", "rulewright_cli", "lsp"], self._make_client)
        self.client = self.run(config.start())
        self.process_id = self.client._server.pid
        folders = [types.WorkspaceFolder(Path(folder).as_uri(), "games") for folder in folders]
        offered = pytest_lsp.client_capabilities(capabilities)
        self.server = self.run(
            self.client.initialize_session(types.InitializeParams(offered, workspace_folders=folders))
        )

    def _make_client(self):
        client = pytest_lsp.LanguageClient(converter_factory=pytest_lsp.client.default_converter)

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params):
            self.published[path_of(params.uri)] = params

        @client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)
        def ask(params):
            self.questions.append(params.message)
            return None if self.answer is None else params.actions[self.answer]

        @client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply(params):
            self.apply(params.edit)
            return types.ApplyWorkspaceEditResult(True)

        return client

    def run(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def wait_until(self, condition):
        async def wait():
            while not (found := condition()):
                await asyncio.sleep(0.002)
            return found

        return self.run(wait())

    def quit(self):
        self.run(self.client.shutdown_session())
        self.run(self.client.stop())
        self.loop.close()

    def text(self, path):
        return self.texts[path] if path in self.texts else path.read_bytes().decode()

    def write(self, path, text):
        """Opens the file if need be. Nothing is saved."""
        self.versions[path] = version = self.versions.get(path, 0) + 1
        if path in self.texts:
            document = types.VersionedTextDocumentIdentifier(version, path.as_uri())
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(path.as_uri(), "yaml", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[path] = text

    def open(self, path):
        self.write(path, self.text(path))
        return self.problems(path)

    def replace(self, path, old, new):
        assert old in self.text(path), old
        self.write(path, self.text(path).replace(old, new, 1))

    def save_all(self):
        for path, text in self.texts.items():
            path.write_bytes(text.encode())

    def close_all(self):
        for path in self.texts:
            self.client.text_document_did_close(types.DidCloseTextDocumentParams(document(path)))
        self.texts.clear()
        self.questions.clear()
        self.answer = None

    def problems(self, path):
        """The first that are published for the text as it is now."""
        self.wait_until(lambda: path in self.published and self.published[path].version == self.versions[path])
        return self.shown(path)

    def shown(self, path):
        return list(self.published[path].diagnostics) if path in self.published else []

    def position(self, path, marked):
        text = self.text(path)
        return position_after(text[: text.index(marked.replace("|", "")) + marked.index("|")])

    def ask(self, request, path, marked=None, **more):
        """`request` is such as `hover` or `semantic_tokens_full`."""
        name = {"semantic_tokens_full": "SemanticTokens", "references": "Reference"}.get(request)
        params = getattr(types, f"{name or request.title().replace('_', '')}Params")
        place = {"position": self.position(path, marked)} if marked else {}
        send = getattr(self.client, f"text_document_{request}_async")
        return self.run(send(params(text_document=document(path), **place, **more)))

    def type_and_complete(self, path, old, marked):
        """Asks along with the keystroke, as an editor does. It gives the labels, best first."""
        text = self.text(path)
        before = text[: text.index(old)] + marked.partition("|")[0]
        self.replace(path, old, marked.replace("|", ""))
        items = self.ask("completion", path, position=position_after(before)).items
        return [item.label for item in sorted(items, key=lambda item: item.sort_text)]

    def marked_by(self, path, range_):
        text = self.text(path)
        return text[offset_of(text, range_.start) : offset_of(text, range_.end)]

    def apply(self, edit):
        for uri, edits in edit.changes.items():
            text = self.text(path := path_of(uri))
            spans = [(offset_of(text, one.range.start), offset_of(text, one.range.end), one.new_text) for one in edits]
            for start, end, new in sorted(spans, reverse=True):
                text = text[:start] + new + text[end:]
            self.write(path, text)


def document(path):
    return types.TextDocumentIdentifier(path.as_uri())


def path_of(uri):
    return Path(uris.to_fs_path(uri))


def position_after(text):
    return types.Position(text.count("\n"), len(text.rpartition("\n")[2].encode("utf-16-le")) // 2)


def offset_of(text, position):
    start = [0, *(found.end() for found in re.finditer("\n", text))][position.line]
    return start + len(text[start:].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le"))
