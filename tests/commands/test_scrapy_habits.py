"""What a Scrapy developer expects to work, and to be told when it does not."""

import json
from xml.etree import ElementTree

import pytest

OWN = """
from scrapy.exceptions import IgnoreRequest


class Middleware:
    def process_request(self, request):
        request.headers["User-Agent"] = "Chrome"

    def process_response(self, request, response):
        with open("seen.txt", "a") as file:
            print(response.status, response.url, file=file)
        return response


class Drop:
    def process_request(self, request):
        if request.url.endswith("/contact"):
            raise IgnoreRequest

    def process_response(self, request, response):
        if request.url.endswith("/team"):
            raise IgnoreRequest
        return response


class Addon:
    def update_settings(self, settings):
        settings["DOWNLOADER_MIDDLEWARES"][Middleware] = 543


class Disguise:
    def update_settings(self, settings):
        settings.set("USER_AGENT", "Chrome", priority="cmdline")
"""


@pytest.fixture
def own(commands, tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    commands.env["PYTHONPATH"] = str(tmp_path)


@pytest.mark.parametrize(
    "settings", [{"DOWNLOADER_MIDDLEWARES": {"own.Middleware": 950}}, {"ADDONS": {"own.Addon": 1}}]
)
def test_a_users_middleware_sees_each_answer_and_stands_ahead_of_the_guards(
    own, site, crawl, tmp_path, settings
):
    run = crawl(
        "onboarding", url=site.url, settings={name: json.dumps(value) for name, value in settings.items()}
    )

    assert run.ending == ("ok", None)
    assert f"200 {site.url}/" in (tmp_path / "seen.txt").read_text().splitlines()
    assert [
        hit.headers["User-Agent"] for hit in site.log if "SabiyaBot" not in hit.headers["User-Agent"]
    ] == []


@pytest.mark.parametrize(("path", "sent"), [("/contact", []), ("/team", ["/team"])])
def test_a_page_that_a_users_middleware_drops_makes_the_job_partial(own, site, crawl, path, sent):
    links = f'<a href="{path}">{path[1:]}</a> <a href="/about">About</a>'
    site.pages |= {"/": f"<title>Oat Barn Bakery</title>{links}", "/about": "<p>We bake", "/team": "<p>Ann"}

    run = crawl("demo", url=site.url, settings={"DOWNLOADER_MIDDLEWARES": '{"own.Drop": 543}'})

    assert (run.ending, "Traceback" in run.stderr) == (("partial", "address_not_allowed"), False)
    assert site.paths == ["/robots.txt", "/", "/about", *sent]


def test_an_addon_cannot_weaken_a_promise(own, site, crawl):
    run = crawl("onboarding", url=site.url, settings={"ADDONS": '{"own.Disguise": 1}'})

    assert (run.status, site.paths) == (2, [])
    assert "USER_AGENT" in run.stderr


def test_nor_can_it_in_explain(own, site, commands):
    run = commands.run("explain", site.url, "-s", 'ADDONS={"own.Disguise": 1}')

    assert (run.status, site.paths) == (2, [])
    assert "USER_AGENT" in run.stderr


def test_a_setting_that_would_do_nothing_is_refused_by_name(site, crawl, tmp_path):
    run = crawl("onboarding", url=site.url, settings={"JOBDIR": "state-of-job"})

    assert (run.status, site.paths, run.ending) == (2, [], ("failed", "invalid_argument"))
    assert "JOBDIR" in run.stderr
    assert not (tmp_path / "state-of-job").exists()


@pytest.mark.parametrize("words", [["--help"], [], ["list", "--help"], ["crawl", "-h"], ["crwal"]])
def test_help_names_the_program_that_was_run(commands, words):
    shown = commands.run(*words).stdout

    assert "sabiya-crawl" in shown
    assert "scrapy " not in shown
    assert '"scrapy"' not in shown


def test_xml_is_well_formed_whatever_an_option_is_called(site, crawl, tmp_path):
    options = [{"name": "Bottle size", "values": ["Small"]}, {"name": "اللون", "values": ["أحمر"]}]
    product = {"id": 1, "title": "Rose water", "handle": "rose", "options": options, "variants": []}
    site.pages["/products.json?limit=250&page=1"] = json.dumps({"products": [product]})
    site.pages["*"] = json.dumps({"products": []})
    site.pages["/robots.txt"] = ""

    crawl("products", "-O", "shop.xml", url=f"{site.url}/products.json")

    found = ElementTree.parse(tmp_path / "shop.xml").find("item/options")
    assert (found.findtext("entry/name"), found.findtext("entry/value/value")) == ("Bottle size", "Small")
    assert found.findtext("اللون/value") == "أحمر"
