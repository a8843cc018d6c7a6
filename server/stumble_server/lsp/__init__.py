"""The language server: the only code that knows the protocol, its positions and its encodings."""

from stumble_server.lsp.server import serve

__all__ = ["serve"]
