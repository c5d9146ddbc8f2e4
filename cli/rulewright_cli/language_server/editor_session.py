"""Keeps up with an editor: its open files, the threads that check them, and the problems that it is shown."""

from __future__ import annotations

import asyncio
import gc
import logging
import re
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls import uris
from pygls.lsp.server import LanguageServer

from rulewright.problems import Problem, Span
from rulewright_cli.language_server.places import ColumnUnits, Cursor, real_path
from rulewright_cli.language_server.problems import Findings, games_open, quick_problems, slow_problems
from rulewright_cli.language_server.renaming import Renaming
from rulewright_cli.language_server.snapshot import Snapshot
from rulewright_cli.watching import stamps_in

T = TypeVar("T")
_KEYSTROKE_SECONDS = 0.01  # a request that comes with a keystroke gets ahead of the check
_PAUSE_SECONDS = 0.4  # in typing, after which the slow checks start
_POLL_SECONDS = 1.0
_PREVIEW_SECONDS, _GLANCE_SECONDS = 60, 0.05
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class EditorSession(LanguageServer):
    """Analyses run one at a time on one thread, and the slow checks on another, so that neither holds up typing."""

    def __init__(self, version: str) -> None:
        # Whole texts are asked for, since pygls would count U+2028 as the end of a line, and editors don't.
        super().__init__("rulewright", version, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.snapshot = Snapshot()
        self.findings = Findings()
        self.renamings: list[Renaming] = []  # so far, for their former names
        self._uris: dict[Path, str] = {}  # as the editor spells them
        self._shown: dict[Path, list[types.Diagnostic]] = {}
        self._quick, self._slow = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._checking: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._stamps: dict[Path, object] = {}

    @property
    def positions(self) -> ColumnUnits:
        return ColumnUnits(self.workspace.position_codec)

    def path_of(self, uri: str) -> Path:
        """What is not a file gets a path that has no role."""
        return real_path(uris.to_fs_path(uri) or "")

    def uri_of(self, name: str | Path) -> str:
        return self._uris.get(real_path(name)) or real_path(name).as_uri()

    def cursor(self, uri: str, position: types.Position) -> Cursor:
        return self.positions.cursor(self.snapshot.file(self.path_of(uri)), position)

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri_of(span.file.name), self.positions.range(span))

    def edit(self, edits: Iterable[tuple[Span, str]]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = {}
        for span, text in edits:
            changes.setdefault(self.uri_of(span.file.name), []).append(types.TextEdit(self.positions.range(span), text))
        return types.WorkspaceEdit(changes=changes)

    async def work(self, job: Callable[..., T], *arguments: Any) -> T:
        """The job is handed the files as they are now, and then the arguments."""
        return await asyncio.wrap_future(self._quick.submit(job, self.snapshot, *arguments))

    async def sees_made(self, edits: Iterable[tuple[Span, str]]) -> bool:
        """Waits for the editor to change each of their files. It may show them first, and the user may decline."""
        before = {real_path(span.file.name): span.file.text for span, _ in edits}
        for _ in range(round(_PREVIEW_SECONDS / _GLANCE_SECONDS)):
            if all(self.snapshot.text_of(path) != text for path, text in before.items()):
                return True
            await asyncio.sleep(_GLANCE_SECONDS)
        return False

    def start(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """In the background. A bug in it is logged, and the server goes on."""

        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                logging.getLogger(__name__).error("This is a bug in Rulewright.", exc_info=error)

        self._tasks.add(task := asyncio.ensure_future(job))
        task.add_done_callback(finish)
        return task

    def text_changed(self, uri: str, text: str | None) -> None:
        """None when the file is closed."""
        path = self.path_of(uri)
        unsaved = {other: kept for other, kept in self.snapshot.unsaved.items() if other != path}
        if text is not None:
            unsaved[path] = re.sub(r"\r\n?", "\n", text)
            self._uris[path] = uri
        self.snapshot = replace(self.snapshot, unsaved=unsaved)
        self.check_again(path)

    def folders_changed(self) -> None:
        given = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri]
        self.snapshot = replace(self.snapshot, folders=tuple(self.path_of(uri) for uri in given if uri))

    def look_at_disk(self) -> None:
        """A spreadsheet program tells no editor when it saves, and not every editor watches for that."""
        folders = {path.parent for path in self.snapshot.unsaved if not path.exists()}  # it has yet to be saved
        folders |= self.snapshot.folders_in_use()
        stamps: dict[Path, object] = {folder: stamps_in({folder}) for folder in folders | self._stamps.keys()}
        is_changed = any(stamps[folder] != earlier for folder, earlier in self._stamps.items())
        self._stamps = {folder: stamps[folder] for folder in folders}
        if is_changed:
            self.disk_changed()

    def disk_changed(self) -> None:
        self.snapshot = replace(self.snapshot, saves=self.snapshot.saves + 1)
        self.check_again(None)

    async def watch_disk(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self.look_at_disk()

    def check_again(self, edited: Path | None) -> None:
        if self._checking:
            self._checking.cancel()
        self._checking = self.start(self._check(edited))

    async def _check(self, edited: Path | None) -> None:
        await asyncio.sleep(_KEYSTROKE_SECONDS)
        snapshot = self.snapshot
        games = games_open(snapshot, edited)
        self.findings.keep_only(games)
        for main in games:
            self.findings.quick[main] = await self.work(quick_problems, main)
            self._show(edited)
            edited = None
        self._show(edited)
        self.look_at_disk()
        await asyncio.sleep(_PAUSE_SECONDS)
        for main in games:
            job = slow_problems, snapshot, main, self.findings.quick[main], lambda: self.snapshot is snapshot
            self.findings.slow[main] = await asyncio.wrap_future(self._slow.submit(*job))
            self._show(None)
        gc.collect()  # now, while nobody is waiting

    def _show(self, edited: Path | None) -> None:
        """The file that was edited always gets an answer, and any other if its problems have changed."""
        found = self.findings.by_file(self.snapshot)
        now = {path: [self.diagnostic(problem) for problem in problems] for path, problems in found.items()}
        for path in sorted(
            now.keys() | self._shown.keys() | ({edited} if edited else set()), key=lambda p: p == edited
        ):
            if path == edited or now.get(path) != self._shown.get(path):
                uri = self.uri_of(path)
                version = self.workspace.get_text_document(uri).version
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, now.get(path, []), version))
        self._shown = now

    def diagnostic(self, problem: Problem) -> types.Diagnostic:
        return types.Diagnostic(
            self.positions.range(problem.span),
            f"{problem.message} {problem.hint}".strip(),
            _SEVERITIES[problem.severity],
            problem.code,
            source="rulewright",
            tags=[types.DiagnosticTag.Deprecated] if problem.code == "former-name" else None,
        )
