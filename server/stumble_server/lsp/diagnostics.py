"""Analyses a document after each change, and publishes its hard sentences."""

import asyncio
import time
from collections.abc import Iterator

from lsprotocol import types
from stumble.assessment import Assessment

from stumble.errors import StumbleError
from stumble.prose import Span
from stumble_server.document import Sentence
from stumble_server.lsp.client import Progress
from stumble_server.lsp.documents import TYPING_PAUSE_SECONDS, OpenDocument, Snapshot
from stumble_server.lsp.session import Session
from stumble_server.presentation import printable, shortened

SOURCE = "stumble"
_MAX_GUILTY = 6
# With more sentences than this still to measure, the writer gets what is known so far.
_LONG_WAIT_SENTENCES = 400
_INSTALMENT_SECONDS = 2.0


def schedule(session: Session, document: OpenDocument, edited: bool = False) -> None:
    """Cancelling the earlier refresh is what keeps stale results from being published."""
    if document.refresh:
        document.refresh.cancel()
    document.refresh = session.client.spawn(_refresh(session, document, edited))


def clear(session: Session, uri: str, version: int | None = None) -> None:
    params = types.PublishDiagnosticsParams(uri=uri, diagnostics=[], version=version)
    session.client.connection.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)


def refresh_hints(session: Session) -> None:
    client = session.client
    if client.capability("workspace.inlayHint.refreshSupport"):
        client.spawn(client.connection.request(types.WORKSPACE_INLAY_HINT_REFRESH))


def diagnostic(snapshot: Snapshot, sentence: Sentence, assessment: Assessment) -> types.Diagnostic:
    lines, reasons = snapshot.lines, assessment.main_reasons
    related = [
        types.DiagnosticRelatedInformation(
            types.Location(snapshot.document.uri, lines.range(sentence.source_span(span))),
            printable(f'{title}: "{shortened(assessment.text[span.start : span.end], 60)}"'),
        )
        for title, span in guilty_words(assessment)
    ]
    return types.Diagnostic(
        range=lines.range(Span(sentence.start, sentence.end)),
        message=printable(f"Hard to read: {assessment.headline}"),
        severity=types.DiagnosticSeverity[snapshot.settings.severity.capitalize()],
        code=reasons[0].id if reasons else "hard",
        source=SOURCE,
        related_information=related,
    )


def guilty_words(assessment: Assessment) -> list[tuple[str, Span]]:
    """The words that the main reasons point at, each with its reason's title."""

    def pointed_at() -> Iterator[tuple[str, Span]]:
        for reason in assessment.main_reasons:
            yield from ((reason.title, span) for span in reason.spans[: _MAX_GUILTY // 2])

    return list(pointed_at())[:_MAX_GUILTY]


async def _refresh(session: Session, document: OpenDocument, edited: bool) -> None:
    if edited:
        await asyncio.sleep(session.debounce_seconds)
    snapshot = await document.snapshot()
    if snapshot is None:
        clear(session, document.uri, document.version)
        return
    try:
        await _analyse(session, snapshot, edited)
    except StumbleError as error:
        session.end_download()
        session.client.show_once(str(error), types.MessageType.Error)
    draft = snapshot.draft
    if edited and document.typing and len(draft.flagged()) != document.flagged_count:
        # A half-typed sentence crosses the threshold to and fro. Wait to see where it ends up.
        await asyncio.sleep(TYPING_PAUSE_SECONDS)
    _publish(session, snapshot)

    if originals := draft.adopting_flagged_additions():
        document.replace_originals(originals)
    if draft.rewrites:
        refresh_hints(session)


async def _analyse(session: Session, snapshot: Snapshot, edited: bool) -> None:
    analysis, focus = snapshot.draft.analysis, snapshot.document.focus or 0
    nearest_first = sorted(analysis.pending(), key=lambda s: max(s.start - focus, focus - s.end))
    pending = list(dict.fromkeys(each.prose for each in nearest_first))
    progress = Progress(session.client, f"Checking {printable(snapshot.document.name)}")
    instalment_time = time.monotonic() + (0 if edited else _INSTALMENT_SECONDS)
    try:
        async for left in session.measurements.record(analysis, pending, urgent=int(edited)):
            progress.report(len(pending) - left, len(pending))
            due = left > _LONG_WAIT_SENTENCES and time.monotonic() >= instalment_time
            if due and (snapshot.document.flagged_count or snapshot.draft.flagged()):
                _publish(session, snapshot)
                instalment_time = time.monotonic() + _INSTALMENT_SECONDS
    finally:
        progress.end()


def _publish(session: Session, snapshot: Snapshot) -> None:
    document, connection = snapshot.document, session.client.connection
    diagnostics = [diagnostic(snapshot, *pair) for pair in snapshot.draft.flagged()]
    document.flagged_count = len(diagnostics)
    connection.notify(
        types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS,
        types.PublishDiagnosticsParams(document.uri, diagnostics, snapshot.version),
    )
    if session.client.has_panel:
        summary = {
            "uri": document.uri,
            "version": snapshot.version,
            "audience": str(snapshot.settings.audience),
            "threshold": snapshot.settings.threshold,
            "hard": len(diagnostics),
        }
        connection.notify("stumble/analysed", summary)
