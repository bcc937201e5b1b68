"""A transport that records requests, and lets a test act between two of them."""

from urllib.parse import parse_qsl

import httpx

URL = "https://forum.test/"
PASSWORD = "sésame & cie"
# One grey pixel.
GIF = b"GIF89a\1\0\1\0\x80\0\0\x77\x77\x77\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"


class Line(httpx.BaseTransport):
    def __init__(self, transport):
        self.requests = []
        self._transport = transport
        self._events = {}

    def before(self, nth, event):
        """Call `event` just before the nth request from now, counting from 1."""
        self._events[len(self.requests) + nth] = event

    def forms(self):
        return [fields_of(request) for request in self.requests if request.method == "POST"]

    def passwords_sent(self, password=PASSWORD):
        """In either of the charsets that forums have."""
        spellings = (password, password.encode("cp1252").decode(errors="replace"))
        return sum(form.get("password") in spellings for form in self.forms())

    def handle_request(self, request):
        self.requests.append(request)
        if event := self._events.pop(len(self.requests), None):
            event()
        return self._transport.handle_request(request)

    def close(self):
        self._transport.close()


def fields_of(request):
    return dict(parse_qsl(request.content.decode(), keep_blank_values=True))
