"""A transport that records requests, and lets a test act between two of them or spoil an answer."""

from urllib.parse import parse_qsl

import httpx

URL = "https://forum.test/"
PASSWORD = "sésame & cie"
# One grey pixel.
GIF = b"GIF89a\1\0\1\0\x80\0\0\x77\x77\x77\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"


class Line(httpx.BaseTransport):
    """Each of `meddling` is given a request and its answer, and may return another answer."""

    def __init__(self, transport):
        self.requests = []
        self.meddling = []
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
        answer = self._transport.handle_request(request)
        for meddle in self.meddling:
            answer = meddle(request, answer) or answer
        return answer

    def close(self):
        self._transport.close()


def rewriting(old, new):
    def rewrite(request, answer):
        body = answer.read().replace(old, new)
        return httpx.Response(answer.status_code, headers=answer.headers, content=body)

    return rewrite


def answering(method, outcome):
    """The forum acts on such requests, but this answer or exception comes back."""

    def replace(request, answer):
        if request.method != method:
            return None
        answer.close()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    return replace


def fields_of(request):
    return dict(parse_qsl(request.content.decode(), keep_blank_values=True))
