"""Tells photos and PDFs by their first bytes, since a phone may call them anything."""

import re

HEAD = 64
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-")
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp(?:he[iv][cxms]|m[is]f1|avi[fs])",
    re.S,
)


def is_pdf(head: bytes) -> bool:
    return bool(_PDF.match(head))


def is_paper(head: bytes) -> bool:
    return is_pdf(head) or bool(_PICTURE.match(head))
