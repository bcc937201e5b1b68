import pytest

from parsers.images import media_type_of


@pytest.mark.parametrize(
    ("content", "media_type"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image/png"),
        (b"\xff\xd8\xff\xe1\0\x10Exif", "image/jpeg"),
        (b"GIF87a\1\0", "image/gif"),
        (b"GIF89a\1\0", "image/gif"),
        (b"RIFF\n\0\0\0WEBPVP8L", "image/webp"),
        (b"\0\0\0\x1cftypavif\0\0\0\0", "image/avif"),
        (b"\0\0\0\x1cftypmif1\0\0\0\0mif1avif", "image/avif"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", None),
        (b"RIFF\n\0\0\0WAVEfmt ", None),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', None),
        (b"<html>GIF89a</html>", None),
        (b"BM6\0\0\0", None),
        (b"", None),
    ],
)
def test_the_media_type_comes_from_the_first_bytes(content, media_type):
    assert media_type_of(content) == media_type
