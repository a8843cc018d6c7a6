"""Analyses a document after each change, and publishes its hard sentences."""

import asyncio
import time
from typing import Any

from lsprotocol import types

from stumble.assessment import Assessment
from stumble.errors import StumbleError
from stumble.prose import Span
from stumble_server.document import Sentence
from stumble_server.lsp.client import Progress
from stumble_server.lsp.documents import TYPING_PAUSE_SECONDS, OpenDocument, Snapshot
from stumble_server.lsp.session import Session
from stumble_server.presentation import printable, shortened

_MAX_GUILTY = 6
_MAX_GUILTY_IN_REASON = 3
_IDLE_SHARE_OF_DEBOUNCE = 1 / 3
# With more sentences than this still to measure, the writer gets what is known so far.
_LONG_WAIT_SENTENCES = 400
_INSTALMENT_SECONDS = 2.0
_NEAR_EDIT_SENTENCES = 4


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


def diagnostic(snapshot: Snapshot, sentence: Sentence, assessment: Assessment) -> dict[str, Any]:
    uri, range_of = snapshot.document.uri, snapshot.lines.plain_range
    related = [
        {
            "location": {"uri": uri, "range": range_of(sentence.source_span(span))},
            "message": printable(f'{title}: "{shortened(assessment.text[slice(*span)], 60)}"'),
        }
        for title, span in guilty_words(assessment)
    ]
    return {
        "range": range_of(Span(sentence.start, sentence.end)),
        "message": printable(f"Hard to read: {assessment.headline}"),
        "severity": types.DiagnosticSeverity[snapshot.settings.severity.capitalize()].value,
        "code": assessment.main_reasons[0].id,
        "source": "stumble",
        "relatedInformation": related,
    }


def guilty_words(assessment: Assessment) -> list[tuple[str, Span]]:
    """The words that the main reasons point at, each with its reason's title."""
    return [
        (reason.title, span)
        for reason in assessment.main_reasons
        for span in reason.spans[:_MAX_GUILTY_IN_REASON]
    ][:_MAX_GUILTY]


async def _refresh(session: Session, document: OpenDocument, edited: bool) -> None:
    debounce = session.debounce_seconds if edited else 0
    publishing_time = time.monotonic() + debounce
    # The work starts before the debounce is over, so that its result is ready by then.
    await asyncio.sleep(debounce * _IDLE_SHARE_OF_DEBOUNCE)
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
        publishing_time += TYPING_PAUSE_SECONDS
    await asyncio.sleep(publishing_time - time.monotonic())
    _publish(session, snapshot)
    session.client.spawn(_follow_rewrites(session, snapshot))


async def _follow_rewrites(session: Session, snapshot: Snapshot) -> None:
    await snapshot.document.adopt_additions(snapshot.draft)
    if snapshot.draft.rewrites:
        refresh_hints(session)


async def _analyse(session: Session, snapshot: Snapshot, edited: bool) -> None:
    analysis, focus = snapshot.draft.analysis, snapshot.document.focus or 0
    nearest_first = sorted(analysis.pending(), key=lambda s: max(s.start - focus, focus - s.end))
    pending = list(dict.fromkeys(each.prose for each in nearest_first))
    progress = Progress(session.client, f"Checking {printable(snapshot.document.name)}")
    instalment_time = time.monotonic() + (0 if edited else _INSTALMENT_SECONDS)
    urgent = _NEAR_EDIT_SENTENCES if edited else 0
    try:
        async for left in session.measurements.record(analysis, pending, urgent):
            done = len(pending) - left
            progress.report(done, len(pending))
            if left <= _LONG_WAIT_SENTENCES or done < urgent or time.monotonic() < instalment_time:
                continue
            if snapshot.document.flagged_count or snapshot.draft.flagged():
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
        {"uri": document.uri, "version": snapshot.version, "diagnostics": diagnostics},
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
