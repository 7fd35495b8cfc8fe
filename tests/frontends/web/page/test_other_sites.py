"""Someone else's page, which `--allow-origin` lets in."""

import pytest
from serving import Served

VISITORS = """async ([api, init]) => {
  const ask = async () => (await (await fetch(`${api}/api/profile`, init)).json()).visitor;
  return [await ask(), await ask()];
}"""


@pytest.mark.parametrize(
    "init", [{"credentials": "include"}, {"headers": {"Cardgolf-Cookie": "s" * 43}}]
)
def test_a_page_on_another_site_stays_one_visitor(browser, server, tmp_path, init):
    site = server.url.replace("127.0.0.1", "localhost")
    with (
        Served(tmp_path / "other.db", origins=(site,)) as api,
        browser.new_context(bypass_csp=True) as context,
    ):
        page = context.new_page()
        page.goto(f"{site}/icon.svg")
        first, second = page.evaluate(VISITORS, [api.url, init])
    assert first == second and len(first) == 24
