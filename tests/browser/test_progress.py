from django.template.loader import render_to_string
from django.test import RequestFactory


def test_only_a_whole_page_asks_a_browser_without_scripts_to_reload():
    def progress(**headers):
        request = RequestFactory().get("/", headers=headers)
        return render_to_string("components/job.html", {"job": {"id": 1, "under_way": True}}, request)

    assert 'http-equiv="refresh"' in progress()
    assert 'http-equiv="refresh"' not in progress(hx_request="true")
