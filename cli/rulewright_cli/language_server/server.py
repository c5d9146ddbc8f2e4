"""The protocol's requests, each handed to the module that answers it."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from rulewright.model.semantics import SemanticModel
from rulewright.problems import Span
from rulewright_cli.language_server import colours, completion, hover, navigation, outline, renaming
from rulewright_cli.language_server.editor_session import EditorSession
from rulewright_cli.language_server.former_entry import former_entry
from rulewright_cli.language_server.places import Cursor, real_path, written
from rulewright_cli.language_server.quick_fixes import fixes_for
from rulewright_cli.language_server.snapshot import Snapshot

Handler = TypeVar("Handler", bound=Callable[..., Any])
_FEATURES: list[tuple[str, object, Callable[..., Any]]] = []
_KEEP = "Keep it working"


def serve() -> None:
    """Until the editor says to stop, or closes the pipe."""
    session = EditorSession(version("rulewright"))
    for method, options, handler in _FEATURES:
        session.feature(method, options)(handler)
    # A collection takes as long as a check, so it is left for the pauses in typing.
    gc.freeze()
    gc.set_threshold(1_000_000)
    session.start_io(stdout=open(sys.stdout.fileno(), "wb", closefd=False))  # noqa: SIM115 - pygls closes it


def _on(method: str, options: object = None) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _FEATURES.append((method, options, handler))
        return handler

    return register


@_on(types.INITIALIZED)
def _initialized(ls: EditorSession, params: types.InitializedParams) -> None:
    ls.folders_changed()
    ls.start(ls.watch_disk())


@_on(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _folders_changed(ls: EditorSession, params: types.DidChangeWorkspaceFoldersParams) -> None:
    ls.folders_changed()


@_on(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(ls: EditorSession, params: types.DidOpenTextDocumentParams) -> None:
    ls.text_changed(params.text_document.uri, params.text_document.text)


@_on(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(ls: EditorSession, params: types.DidChangeTextDocumentParams) -> None:
    ls.text_changed(params.text_document.uri, ls.workspace.get_text_document(params.text_document.uri).source)


@_on(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(ls: EditorSession, params: types.DidSaveTextDocumentParams) -> None:
    ls.look_at_disk()


@_on(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(ls: EditorSession, params: types.DidCloseTextDocumentParams) -> None:
    ls.text_changed(params.text_document.uri, None)


@_on(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", "(", "{"]))
async def _complete(ls: EditorSession, params: types.CompletionParams) -> types.CompletionList:
    cursor = ls.cursor(params.text_document.uri, params.position)
    offers = completion.complete_at_once(ls.snapshot, cursor)
    return completion.as_list(
        await ls.work(completion.complete, cursor) if offers is None else offers, cursor, ls.positions
    )


@_on(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions(trigger_characters=["(", ","]))
async def _signature(ls: EditorSession, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    cursor = ls.cursor(params.text_document.uri, params.position)
    if (role := ls.snapshot.role(cursor.path)) is None:
        return None
    kept = ls.snapshot.last_analysis(role.main)
    analysis = kept.analysis if kept else await ls.work(lambda snapshot: snapshot.rules(role.main))
    return hover.signature_help(analysis.model, cursor)


@_on(types.TEXT_DOCUMENT_HOVER)
async def _hover(ls: EditorSession, params: types.HoverParams) -> types.Hover | None:
    text = await ls.work(hover.hover_text, ls.cursor(params.text_document.uri, params.position))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None


@_on(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, colours.LEGEND)
async def _colours(ls: EditorSession, params: types.SemanticTokensParams) -> types.SemanticTokens:
    return await ls.work(colours.colours, ls.path_of(params.text_document.uri), ls.positions)


@_on(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def _outline(ls: EditorSession, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    return await ls.work(outline.outline, ls.path_of(params.text_document.uri), ls.positions)


@_on(types.TEXT_DOCUMENT_DEFINITION)
async def _definition(ls: EditorSession, params: types.DefinitionParams) -> list[types.Location]:
    spans = await ls.work(navigation.targets_at, ls.cursor(params.text_document.uri, params.position))
    return [ls.location(span) for span in spans]


@_on(types.TEXT_DOCUMENT_REFERENCES)
async def _references(ls: EditorSession, params: types.ReferenceParams) -> list[types.Location]:
    ls.look_at_disk()
    cursor = ls.cursor(params.text_document.uri, params.position)
    return [ls.location(span) for span in await ls.work(navigation.uses_at, cursor, params.context.include_declaration)]


@_on(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
async def _highlights(ls: EditorSession, params: types.DocumentHighlightParams) -> list[types.DocumentHighlight]:
    spans = await ls.work(navigation.uses_at, ls.cursor(params.text_document.uri, params.position), True, True)
    return [types.DocumentHighlight(ls.positions.range(span)) for span in spans]


async def _unless_refused(ls: EditorSession, job: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return await ls.work(job, *arguments)
    except renaming.CannotRename as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None


@_on(types.TEXT_DOCUMENT_PREPARE_RENAME)
async def _prepare_rename(ls: EditorSession, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder:
    cursor = ls.cursor(params.text_document.uri, params.position)
    thing = await _unless_refused(ls, renaming.renamed_thing, cursor)
    return types.PrepareRenamePlaceholder(ls.positions.range(cursor.word), thing.name)


@_on(types.TEXT_DOCUMENT_RENAME)
async def _rename(ls: EditorSession, params: types.RenameParams) -> types.WorkspaceEdit:
    ls.disk_changed()  # an edit to a file that has just changed would spoil it
    cursor = ls.cursor(params.text_document.uri, params.position)
    done: renaming.Renaming = await _unless_refused(ls, renaming.rename, cursor, params.new_name)
    if done.owner:
        ls.renamings.append(done)
        if (window := ls.client_capabilities.window) and window.show_message:
            ls.start(_offer_former_name(ls, done))
    return ls.edit(done.edits)


async def _offer_former_name(ls: EditorSession, done: renaming.Renaming) -> None:
    if not await ls.sees_made(done.edits):
        return
    question = f"Other people's house rules, positions and scenarios may use `{done.old}`. List it as a former name?"
    answers = [types.MessageActionItem(_KEEP), types.MessageActionItem("No")]
    answer = await ls.window_show_message_request_async(
        types.ShowMessageRequestParams(types.MessageType.Info, question, answers)
    )
    if answer and answer.title == _KEEP and (edit := await ls.work(former_entry, done.owner, done.old, done.new)):
        await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(ls.edit([edit]), "List a former name"))


@_on(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
async def _quick_fixes(ls: EditorSession, params: types.CodeActionParams) -> list[types.CodeAction]:
    start, end = (ls.cursor(params.text_document.uri, at) for at in (params.range.start, params.range.end))
    actions = []

    def offer(title: str, edit: tuple[Span, str], mends: list[types.Diagnostic]) -> None:
        kind = types.CodeActionKind.QuickFix
        actions.append(types.CodeAction(title, kind, mends, is_preferred=bool(mends), edit=ls.edit([edit])))

    for problem in ls.findings.by_file(ls.snapshot).get(start.path, ()):
        if problem.span.start <= end.offset and start.offset <= problem.span.end:
            at = Cursor(start.file, problem.span.start)
            found = await ls.work(Snapshot.model_at, at) if problem.code == "syntax" else None
            for span, text in fixes_for(problem, found[1] if found else SemanticModel()):
                offer(f"Change to `{text}`", (span, text), [ls.diagnostic(problem)])
    for done in (done for done in ls.renamings if done.new == written(start.word)):
        is_here = any(real_path(span.file.name) == start.path for span, _ in done.edits)
        if is_here and (edit := await ls.work(former_entry, done.owner, done.old, done.new)):
            offer(f"List `{done.old}` as a former name of `{done.new}`", edit, [])
    return actions
