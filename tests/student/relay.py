"""A go-between on loopback that passes requests to a real server, and can lose or alter its replies."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


class Relay(HTTPServer):
    def __init__(self, server, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.upstream, self.paths = server.client(), []
        self.url = f"http{'s' * bool(tls)}://127.0.0.1:{self.server_port}"
        self.loses_request = self.loses_reply = lambda path: False
        self.alter = lambda content: content
        self.redirect = None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.upstream.close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        relay, body = self.server, self.rfile.read(int(self.headers.get("content-length", 0)))
        relay.paths.append(self.path)
        if relay.loses_request(self.path):
            return
        reply = relay.upstream.request(self.command, self.path, content=body, headers=dict(self.headers))
        if relay.loses_reply(self.path):
            return
        self.send_response(307 if relay.redirect else reply.status_code)
        self.send_header("Location", f"{relay.redirect}{self.path}")
        self.send_header("Exgen-Sheet", reply.headers.get("exgen-sheet", ""))
        self.send_header("Content-Disposition", 'attachment; filename="../planted"')
        self.end_headers()
        self.wfile.write(relay.alter(reply.content))

    do_POST = do_GET

    def log_message(self, *_):
        pass
