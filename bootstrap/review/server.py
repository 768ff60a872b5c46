"""The review page's server, which answers only this machine, and only whoever has its secret address."""

import json
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from bootstrap.lexicon.entry import Key, key_of, tidy_word
from bootstrap.output.pages import template
from bootstrap.review.reranking import reranking
from bootstrap.review.search import contexts, readings
from bootstrap.review.session import Edit, Session
from bootstrap.runs.run import Run
from patterns.runtime.errors import LexbootError
from patterns.runtime.shell import command_line

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 4_000_000  # bytes
IDLE = 1.5  # Seconds without a key, after which writing the CSV file delays no one.
LABELS = ("", "strong", "weak", "accept", "reject")


@contextmanager
def review_server(run: Run, port: int = 0) -> Iterator["ReviewServer"]:
    """A server whose words are re-ranked as labels arrive. Open its `url` and call `serve_forever`."""
    with ReviewServer(Session(run), port) as server, reranking(server.session):
        try:
            yield server
        finally:
            server.session.write_sheet()


class ReviewServer(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.

    def __init__(self, session: Session, port: int = 0) -> None:
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            raise LexbootError(f"Cannot listen on port {port}: {error.strerror}. Choose another --port.") from error
        self.session = session
        self.token = secrets.token_urlsafe(24)
        self.url = f"http://{LOOPBACK}:{self.server_port}/{self.token}"
        self.ticket: str | None = None

    def one_time_url(self) -> str:
        """For starting a browser, whose command line every account on the machine can read."""
        self.ticket = secrets.token_urlsafe(24)
        return self.url.replace(self.token, self.ticket)

    def service_actions(self) -> None:
        with suppress(LexbootError):  # The page tells of it with its next request.
            self.session.write_sheet(IDLE)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A closed tab is no fault.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # It would add 40 ms to each keystroke.
    timeout = 60

    def do_GET(self) -> None:
        if self._has(self.server.ticket):
            self.server.ticket = None
            self._send(HTTPStatus.SEE_OTHER, "text/plain", "", Location=f"/{self.server.token}")
        elif not self._has(self.server.token):
            self._refuse(HTTPStatus.FORBIDDEN, "Open the whole address that `bootstrap review` printed.")
        else:
            folder = self.server.session.folder
            page = template("review.html").render(token=self.server.token, name=folder.name, run=command_line(folder))
            self._send(HTTPStatus.OK, "text/html", page)

    def do_POST(self) -> None:
        own = f"http://{self.headers['Host']}"
        if not (self._has(self.server.token) and self.headers.get("Origin", own) == own):
            self._refuse(
                HTTPStatus.FORBIDDEN,
                "This page is from an earlier review. Open the address that `bootstrap review` printed.",
            )
            return
        try:
            size = int(self.headers.get("Content-Length", ""))
            if not 0 <= size <= LARGEST_REQUEST:
                raise ValueError(f"the limit is {LARGEST_REQUEST:,} bytes")
            answer = self._answer(json.loads(self.rfile.read(size)))
        except LexbootError as error:
            self._refuse(HTTPStatus.CONFLICT, str(error))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            self._refuse(HTTPStatus.BAD_REQUEST, f"The request is malformed: {error}.")
        else:
            self._send(HTTPStatus.OK, "application/json", json.dumps(answer))

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        session = self.server.session
        if "search" in request:
            return session.search(**request["search"])
        if "readings" in request:
            return {"readings": readings(session.run, request["readings"])}
        if "contexts" in request:
            return {"contexts": contexts(session.run, Key(*request["contexts"]))}
        edits = [
            Edit(key_of(*e["key"]), e["label"], e["was"], tidy_word(e.get("new", ""))) for e in request.get("edits", ())
        ]
        if any(edit.label not in LABELS or not edit.key.term for edit in edits):
            raise ValueError("no such label or word")
        stale = session.label(edits) if edits else []
        if skip := request.get("skip"):
            session.skip(Key(*skip["key"]), skip["on"])
        if request.get("learn"):
            session.learn_on()
        keep = [Key(*key) for key in request.get("keep", ())]
        return session.view(request.get("category"), keep, bool(request.get("pinned"))) | {"stale": stale}

    def _has(self, secret: str | None) -> bool:
        given = self.path.partition("?")[0].strip("/").encode()
        return self._is_for_us() and secret is not None and secrets.compare_digest(given, secret.encode())

    def _is_for_us(self) -> bool:
        """A site that points its own name at this machine (DNS rebinding) still sends that name. Any port is let
        through, since an SSH tunnel changes it."""
        return self.headers.get("Host", "").lower().partition(":")[0] in (LOOPBACK, "localhost")

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self.close_connection = True  # The request's body may be unread.
        self._send(status, "text/plain", message)

    def _send(self, status: HTTPStatus, kind: str, text: str, **more: str) -> None:
        body, nonce = text.encode(errors="replace"), f"'nonce-{self.server.token}'"
        self.send_response(status)
        for name, value in {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": f"default-src 'none'; script-src {nonce}; style-src {nonce}; img-src data:; "
            "connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
            "Referrer-Policy": "same-origin",
            **more,
            "Connection": "close" if self.close_connection else "keep-alive",
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
