"""Unpacking an answer within a bound on its size, whatever the server sends."""

import zlib
from collections.abc import Iterator

import httpx

_GZIP = zlib.MAX_WBITS | 16
_PIECE = 2**16


def unpacked(response: httpx.Response) -> Iterator[bytes]:
    """The body in small pieces, at least one for each read, so that the caller can stop in time.

    httpx would unpack each read whole: a thousandfold, and as much again for each further layer.
    """
    packing = response.headers.get("Content-Encoding", "").strip().lower()
    if response.is_stream_consumed:  # a transport has handed it over whole
        yield response.content
    elif packing in ("gzip", "x-gzip"):
        yield from _gunzipped(response.iter_raw())
    elif any(name in packing for name in ("gzip", "deflate", "br", "zstd")):
        raise httpx.DecodingError("packed in a way that was not asked for")
    else:
        yield from response.iter_raw()


def _gunzipped(reads: Iterator[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj(_GZIP)
    for packed in reads:
        try:
            while len(piece := inflater.decompress(packed, _PIECE)) == _PIECE and not inflater.eof:
                yield piece
                packed = inflater.unconsumed_tail
        except zlib.error:
            raise httpx.DecodingError("not gzip") from None
        yield piece
        if inflater.unused_data:  # zlib would hoard all that trails the end
            return
