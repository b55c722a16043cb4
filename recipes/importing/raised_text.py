"""What HTML raises or lowers, such as a fraction, whose meaning is lost when its tags are simply dropped."""

import re

_TAGS = r"(?:</?(?:sup|sub|span|small|i|em|b|strong|font)\b[^<>]{0,200}>){0,6}+"
_SPANS = r"(?:</?span\b[^<>]{0,200}>){0,4}+"
_SLASH = r"(?:[/⁄∕]|&frasl;|&#8260;|&#x2044;|&#47;)"
# Each pattern starts with "<", which makes a search through a whole page quick.
_FRACTION = re.compile(
    rf"<sup\b[^<>]{{0,200}}>\d{{1,2}}</sup>(?P<slash> ?{_SPANS}{_SLASH}?{_SPANS} ?)"
    r"(?=<sub\b[^<>]{0,200}>\d)",
    re.I,
)
_AFTER_A_WHOLE_NUMBER = re.compile(
    rf"<(?<=\d<)(?=[^<>]{{1,200}}>{_TAGS}\d{{1,2}}{_TAGS}{_SLASH}{_TAGS}\d)", re.I
)
_DEGREES = re.compile(r"<(?<=\d<)sup>[o0º°]</sup>", re.I)
_NOTE_MARK = re.compile(rf"<(?<=[a-z]{{3}}<)sup>(\d{{1,2}})</sup>(?! ?{_TAGS}{_SLASH})", re.I)


def levelled(html: str) -> str:
    """ "1<sup>1</sup>/<sub>2</sub>" keeps its tags, and reads "1 1/2" without them."""
    html = _FRACTION.sub(_with_a_plain_slash, html)
    html = _AFTER_A_WHOLE_NUMBER.sub(" <", html)
    return _NOTE_MARK.sub(r" (note \1)", _DEGREES.sub("°", html))


def _with_a_plain_slash(fraction: re.Match[str]) -> str:
    tags = "".join(re.findall(r"<[^<>]*>", fraction["slash"]))
    return f"{fraction.string[fraction.start() : fraction.start('slash')]}/{tags}"
