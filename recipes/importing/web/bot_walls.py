"""Knows the page that a site sends in place of its own, to see whether a browser is asking."""

import re
from collections.abc import Mapping

_HEADERS = ("cf-mitigated", "x-amzn-waf-action", "sg-captcha", "x-vercel-mitigated")
_SIGNS = re.compile(
    # What Cloudflare, HUMAN, DataDome, Imperva, AWS, SiteGround, Sucuri and Anubis leave in theirs.
    r"_cf_chl_|cf-browser-verification|px-captcha|captcha-delivery\.com|_incapsula_resource|awswaf"
    r"|sgcaptcha|sucuri_cloudproxy|anubis_challenge"
    r"|<title>\s*(?:just a moment|one moment|attention required|access denied|security check|captcha)"
    r"|pardon our interruption|checking your browser|access to this page has been denied"
    r"|(?:verify|verifying|confirm|prove) (?:that )?you(?: are|['’]re) (?:a )?human|not a (?:ro)?bot\b"
    r"|are you a (?:robot|human)|enable javascript and cookies",
    re.I,
)
# A real page can carry the same scripts, or have such words beside its comment form.
_MOST_WORDS = 300
_NOT_SHOWN = re.compile(r"<(script|style|svg)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.I | re.S)


def is_a_bot_wall(headers: Mapping[str, str], html: str) -> bool:
    if any(name in headers for name in _HEADERS):
        return True
    if "ingredient" in html.lower() or not _SIGNS.search(html):
        return False
    return len(_NOT_SHOWN.sub(" ", html).split()) < _MOST_WORDS
