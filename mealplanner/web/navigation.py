from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(request: HttpRequest, *, otherwise: str) -> HttpResponse:
    """To the page of ours that the form names as `next`."""
    page = request.POST.get("next", "")
    safe = page.startswith("/") and page.isprintable() and url_has_allowed_host_and_scheme(page, None)
    return HttpResponseRedirect(page) if safe else redirect(otherwise)
