"""JSON-RPC over standard input and output, on pygls, with the guarantees that pygls lacks.

Every request gets an answer, even one that is malformed, early or late. Any reply from the client
resolves its request, null included. The reader is a daemon thread, so it cannot delay an exit.
"""

import asyncio
import inspect
import logging
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple, TypeVar

from lsprotocol import converters, types
from pygls import io_
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import JsonRPCProtocol
from pygls.server import JsonRPCServer

T = TypeVar("T")
logger = logging.getLogger(__name__)


class Route(NamedTuple):
    """`handler` gets the message's parameters as the type `params`."""

    params: Any
    handler: Callable[[Any], Any]


class Connection(JsonRPCProtocol):
    def __init__(self, outgoing: BinaryIO) -> None:
        server = JsonRPCServer(JsonRPCProtocol, converters.get_converter)
        super().__init__(server, server.protocol._converter)
        self._loop = asyncio.get_running_loop()
        # None stands for the end of the connection.
        self._messages: asyncio.Queue[Any] = asyncio.Queue()
        self._routes: Mapping[str, Route] = {}
        self._initialized = False
        self._outgoing = _Writer(outgoing, self.close)
        self.set_writer(self._outgoing)

    async def run(self, incoming: BinaryIO, routes: Mapping[str, Route]) -> int:
        """Serves until the client leaves, and returns the exit status."""
        self._routes = routes
        threading.Thread(target=self._read, args=(incoming,), daemon=True).start()
        while (message := await self._messages.get()) is not None:
            if message.get("method") == types.EXIT:
                break
            try:
                self._dispatch(message)
            except JsonRpcException as error:
                logger.warning("Ignored %s: %s", message.get("method"), error)
            except Exception:
                logger.exception("Could not handle %s", message.get("method"))
            if "id" in message:
                # Lets the handler take its snapshot before a later edit changes the document.
                await asyncio.sleep(0)
        return 0 if self._shutdown else 1

    def close(self) -> None:
        self._messages.put_nowait(None)

    def cancel_requests(self) -> None:
        for waiting in list(self._request_futures.values()):
            waiting.cancel()

    def structure(self, value: object, kind: type[T]) -> T:
        try:
            return self._converter.structure(value, kind)
        except Exception as error:
            raise JsonRpcInvalidParams(f"Expected {kind.__name__}") from error

    def notify(self, method: str, params: Any = None) -> None:
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def notify_encoded(self, method: str, params: str) -> None:
        """For parameters that are JSON already."""
        body = f'{{"jsonrpc": "{self.VERSION}", "method": "{method}", "params": {params}}}'.encode()
        self._outgoing.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    async def request(self, method: str, params: Any = None) -> Any:
        """The client's answer as plain JSON. None if it answers with an error."""
        with suppress(JsonRpcException):
            return await self.send_request_async(method, params)

    def get_message_type(self, method: str) -> type[Any] | None:
        return types.METHOD_TO_TYPES.get(method, (None,))[0]

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        # Left until the message is dispatched, when a failure can be answered.
        return data

    def handle_message(self, message: Any) -> None:
        """Called by the reading thread."""
        self._deliver(message if isinstance(message, dict) else {})

    def _read(self, incoming: BinaryIO) -> None:
        def unreadable(*_: object) -> None:
            self._loop.call_soon_threadsafe(self._refuse, None, JsonRpcParseError())

        with suppress(OSError, RuntimeError):
            io_.run(threading.Event(), incoming, self, error_handler=unreadable)
        self._deliver(None)

    def _deliver(self, message: dict[str, Any] | None) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._messages.put_nowait, message)

    def _dispatch(self, message: dict[str, Any]) -> None:
        method, identifier, params = (message.get(key) for key in ("method", "id", "params"))
        serving = self._initialized and not self._shutdown
        if method is None and identifier is not None:
            error = message.get("error") and types.ResponseError(0, "")
            self._handle_response(identifier, message.get("result"), error)
        elif not isinstance(method, str) or not isinstance(identifier, int | str | None):
            self._refuse(None, JsonRpcInvalidRequest())
        elif identifier is None:
            if serving and method == types.CANCEL_REQUEST:
                self._handle_cancel_notification(self.structure(params, types.CancelParams).id)
            elif serving and (route := self._routes.get(method)):
                route.handler(self.structure(params, route.params))
        elif not self._initialized and method != types.INITIALIZE:
            self._refuse(identifier, JsonRpcServerNotInitialized())
        elif self._shutdown or (self._initialized and method == types.INITIALIZE):
            self._refuse(identifier, JsonRpcInvalidRequest())
        else:
            self._initialized = True
            self._shutdown = method == types.SHUTDOWN
            if self._shutdown:
                self.cancel_requests()
            self._handle_request(identifier, method, params)

    def _get_handler(self, feature_name: str) -> Callable[[Any], Any]:
        route = self._routes.get(feature_name)
        if route is None:
            return super()._get_handler(feature_name)

        async def handle(params: Any) -> Any:
            result = route.handler(self.structure(params, route.params))
            return await result if inspect.isawaitable(result) else result

        return handle

    def _refuse(self, identifier: int | str | None, error: JsonRpcException) -> None:
        content = {"code": error.code, "message": error.message}
        self._send_data({"jsonrpc": self.VERSION, "id": identifier, "error": content})

    def _send_response(
        self, msg_id: Any, result: Any = None, error: types.ResponseError | None = None
    ) -> None:
        content = {"error": error} if error else {"result": result}
        self._send_data({"jsonrpc": self.VERSION, "id": msg_id, **content})


class _Writer:
    def __init__(self, stream: BinaryIO, on_broken: Callable[[], None]) -> None:
        self._stream = stream
        self._on_broken = on_broken

    def write(self, data: bytes) -> None:
        try:
            self._stream.write(data)
            self._stream.flush()
        except OSError:
            self._on_broken()

    def close(self) -> None:
        self._stream.close()
