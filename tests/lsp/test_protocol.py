import subprocess
import sys

import pytest

from lsp.editor import EASY, HARD, Editor
from processes import has_ended, wait_until

INVALID_REQUEST, NO_SUCH_METHOD, INVALID_PARAMS = -32600, -32601, -32602
PARSE_ERROR, NOT_INITIALIZED, CANCELLED = -32700, -32002, -32800


def error_code(editor, method, params=None):
    return editor.reply(editor.ask(method, params))["error"]["code"]


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/hover", {"position": "here"}, INVALID_PARAMS),
        ("textDocument/codeAction", None, INVALID_PARAMS),
        ("textDocument/rename", {}, NO_SUCH_METHOD),
        ("stumble/preview", {"uri": "a"}, INVALID_PARAMS),
        ("workspace/executeCommand", {"command": "stumble.nothing"}, INVALID_PARAMS),
        ("workspace/executeCommand", {"command": "stumble.pin", "arguments": [1]}, INVALID_PARAMS),
        ("initialize", {"capabilities": {}}, INVALID_REQUEST),
    ],
)
def test_a_wrong_request_gets_an_error(minimal, method, params, code):
    assert error_code(minimal, method, params) == code


def test_the_server_outlives_broken_messages(minimal):
    since = minimal.mark()
    minimal.write(b"{not json")
    minimal.write(b"[1]")
    minimal.notify("textDocument/didChange", {"textDocument": 3})
    minimal.notify("$/cancelRequest", {"id": "never sent"})
    assert minimal.open(HARD).flagged() == [HARD]
    errors = [each["error"]["code"] for each in minimal.received[since:] if "error" in each]
    assert errors == [PARSE_ERROR, INVALID_REQUEST]


def test_requests_outside_any_text_get_nothing(minimal):
    document = minimal.open(f"{HARD}\n")
    for uri in (document.uri, "file:///never/opened.md"):
        params = {"textDocument": {"uri": uri}, "position": {"line": 99, "character": 99}}
        assert minimal.request("textDocument/hover", params) is None


def test_a_request_is_answered_for_the_text_that_it_was_asked_of(editor):
    document = editor.open(EASY)
    document.diagnostics()
    document.hints()
    document.write(HARD)
    asked = editor.ask("textDocument/hover", document.hover_params("board"))
    document.write("")
    assert '"board": surprisal' in editor.reply(asked)["result"]["contents"]["value"]


def test_requests_before_the_handshake_and_after_shutdown_are_answered():
    with Editor(start=False) as editor:
        assert error_code(editor, "stumble/statistics") == NOT_INITIALIZED
        editor.request("initialize", {"capabilities": {}})
        assert editor.workers() == []
        editor.request("shutdown")
        assert error_code(editor, "stumble/statistics") == INVALID_REQUEST


def test_a_waiting_request_can_be_cancelled_and_shutdown_cancels_the_rest():
    with Editor(options={"cache": False}) as editor:
        params = editor.open(HARD).hover_params("board")
        first, second = (editor.ask("textDocument/hover", params) for _ in range(2))
        editor.notify("$/cancelRequest", {"id": first})
        assert editor.reply(first)["error"]["code"] == CANCELLED
        editor.request("shutdown")
        assert editor.reply(second)["error"]["code"] == CANCELLED


@pytest.mark.parametrize("ending", ["exit", "input closed", "editor died", "server killed"])
def test_no_process_is_left_behind(ending):
    host = subprocess.Popen(
        [sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE
    )
    with Editor(options={"cache": False}, processId=host.pid) as editor:
        editor.open(EASY)
        workers = [editor.worker(), editor.worker("annotating")]
        {
            "exit": lambda: editor.notify("exit"),
            "input closed": editor.process.stdin.close,
            "editor died": host.kill,
            "server killed": editor.process.kill,
        }[ending]()
        assert editor.process.wait(30) != 0
        host.kill()
        host.wait()
        wait_until(lambda: all(map(has_ended, workers)))
