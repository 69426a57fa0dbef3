"""Arguments, output, the job item and exit statuses."""

import csv
import json
import os
import pkgutil
import pty
import signal
import subprocess
from importlib import import_module
from pathlib import Path

import pytest
from scrapy.cmdline import _build_parser
from scrapy.settings import Settings
from support.commands import PROGRAM

from sabiya_crawl import commands as our_commands
from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.guarded import Guarded
from sabiya_crawl.operating.console.output import legible
from sabiya_crawl.operating.console.tables import print_table
from sabiya_crawl.operating.samples.server import Reply
from sabiya_crawl.operating.service import project_settings
from sabiya_crawl.policy.outcomes import ADVICE, Reason
from sabiya_crawl.spiders.arguments import merged
from sabiya_crawl.spiders.rank import RankSpider

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["onboarding"], "url"),
        (["onboarding", "-a", "ulr=shop.example"], "ulr"),
        (["onboarding", "-a", "url=ftp://shop.example"], "ftp://shop.example"),
        (["onboarding", "-a", "url=two words"], "two words"),
        (["onboarding", "-a", "url=shop.example", "-a", "feature=x"], "feature"),
        (["onboarding", "shop.example"], "-a url="),
        (["onboarding", "-a", "shop.example"], "-a NAME=VALUE"),
        (["onboarding", "-a", "url=a.example", "-a", "url=b.example"], "url is given 2 times"),
        (["onboarding", "-a", "url=shop.example", "-O", "x.xlsx"], "xlsx"),
        (["onbording"], "onboarding"),
        (["news", "-a", "text=perhaps"], "text"),
    ],
)
def test_a_bad_argument_gets_one_line_a_job_item_and_status_2(commands, words, named):
    run = commands.run("crawl", *words)

    [line] = run.stderr.splitlines()
    assert named in line
    assert (run.status, run.ending, run.job["requests"]) == (2, ("failed", "invalid_argument"), 0)


def test_a_repeated_list_is_joined_and_an_empty_option_is_not_given():
    given = {"url": ["shop.example"] * 2, "competitors": ["a.example/x", "", "b.example"], "previous": [" "]}

    arguments = RankSpider.check(merged(RankSpider.arguments, given | {"report": [""], "max_pages": [""]}))

    assert [urls[0] for urls in arguments.competitors] == ["https://a.example/x", "https://b.example/"]
    assert (arguments.previous, arguments.report, arguments.max_pages) == (None, None, 200)


def test_help_lists_a_spiders_arguments(commands):
    shown = " ".join(commands.run("crawl", "rank", "--help").stdout.split())

    assert "sabiya-crawl crawl [options] <spider>" in shown
    assert "max_pages The most pages to read (default: 200)" in shown


def test_no_width_makes_a_heading_of_a_commands_help(monkeypatch):
    for module in pkgutil.iter_modules(our_commands.__path__):
        kind = getattr(import_module(f"{our_commands.__name__}.{module.name}"), "Command", Guarded)
        if not issubclass(kind, Guarded):
            command = kind()
            parser = _build_parser(command, module.name, project_settings())
            headings = set()
            for width in (*range(60, 121), 10_000):
                monkeypatch.setenv("COLUMNS", str(width))
                headings.add(parser.format_help().count("\n==="))
            assert len(headings) == 1, module.name


def test_a_terminal_gets_arabic_paths_as_letters_and_nothing_unseen():
    assert legible("https://a.example/%D9%85%D9%86%20%2F/%E2%80%AE/%C2%9B/%FF") == (
        "https://a.example/من%20%2F/%E2%80%AE/%C2%9B/%FF"
    )


def test_a_log_file_gets_the_summary_and_a_log_level_is_checked(site, crawl, tmp_path):
    crawl("booking", "--logfile", "job.log", "-L", "warning", url=site.url)
    refused = crawl("booking", "-L", "LOUD", url=site.url)

    assert "booking ok" in (tmp_path / "job.log").read_text()
    assert (refused.status, len(refused.stderr.splitlines())) == (2, 1)


def test_fetch_takes_an_address_without_a_scheme(new_site, commands):
    site = new_site(https=True)
    site.pages["/"] = "hello"

    assert commands.run("fetch", f"{site.host}:{site.port}").stdout == "hello\n"


def test_scrapy_works_in_the_checkout(site, commands):
    scrapy = Path(PROGRAM).with_name("scrapy")

    run = commands.run("crawl", "onboarding", "-a", f"url={site.url}", program=(scrapy,), folder=ROOT)

    assert [item["type"] for item in run.items] == ["profile", "job"]
    assert "مخبز الريف" in run.stdout


def test_a_terminal_gets_text_that_a_site_cannot_steer(site, commands):
    site.pages["/"] = "<title>Rose\x9b2J Bakery</title>"
    ours, theirs = pty.openpty()

    subprocess.run(
        [PROGRAM, "crawl", "onboarding", "-a", f"url={site.url}"], env=commands.env, stdout=theirs, check=True
    )

    shown = os.read(ours, 10_000).decode()
    for descriptor in (ours, theirs):
        os.close(descriptor)
    assert shown.startswith("profile")
    assert "Bakery" in shown
    assert "\x9b" not in shown


@pytest.mark.parametrize("name", ["out.jsonl", "out.json"])
def test_an_output_file_ends_with_the_job_item_also_on_failure(site, crawl, tmp_path, name):
    def types():
        text = (tmp_path / name).read_text()
        return [
            item["type"]
            for item in (json.loads(text) if name == "out.json" else map(json.loads, text.splitlines()))
        ]

    assert crawl("onboarding", "-O", name, url=site.url).stdout == ""
    assert types() == ["profile", "job"]
    assert crawl("onboarding", "-O", name).status == 2
    assert types() == ["job"]


def test_a_csv_has_flat_main_rows_opens_in_excel_and_runs_no_formula(site, crawl, tmp_path):
    crawl("onboarding", "-o", "out.csv", url=site.url)
    site.pages["/"] = '<title>x</title><meta property="og:site_name" content="=SUM(A1) Bakery">'
    crawl("onboarding", "-o", "out.csv", url=site.url)
    crawl("onboarding", "-O", "out.csv", url=f"{site.url}/missing")

    text = (tmp_path / "out.csv").read_text()
    assert (text[0], text.count("\ufeff")) == ("\ufeff", 1)
    rows = list(csv.DictReader(text[1:].splitlines()))
    assert len(rows) == 2
    assert rows[0]["name.value"] == "مخبز الريف"
    assert "SUM" in str(rows[1])
    assert not [cell for cell in rows[1].values() if cell.startswith("=")]


def test_adding_to_a_json_file_is_refused_before_it_is_spoiled(site, crawl, tmp_path):
    (tmp_path / "out.json").write_text("[]")

    assert crawl("onboarding", "-o", "out.json", url=site.url).status == 2
    assert (tmp_path / "out.json").read_text() == "[]"


@pytest.mark.parametrize(
    ("output", "requests"), [("/dev/null/out.jsonl", 0), ("/dev/full:jsonl", 2), ("/dev/full:json", 2)]
)
def test_an_export_error_fails_the_job(site, crawl, output, requests):
    run = crawl("onboarding", "-O", output, url=site.url)

    assert (run.status, len(site.log)) == (1, requests)
    assert "internal_error" in run.stderr


def test_a_pipeline_error_fails_the_job(site, crawl, tmp_path):
    (tmp_path / "faulty.py").write_text("class Pipeline:\n    def process_item(self, item):\n        1 / 0\n")

    run = crawl(
        "onboarding",
        url=site.url,
        env={"PYTHONPATH": str(tmp_path)},
        settings={"ITEM_PIPELINES": '{"faulty.Pipeline": 1}'},
    )

    assert (run.status, run.ending) == (1, ("failed", "internal_error"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_job_says_so(site, commands, number):
    site.pages["/"] = Reply(delay=60)
    run = commands.start_crawl("onboarding", url=site.url)
    site.wait_for(lambda: "/" in site.paths)

    run.process.send_signal(number)

    assert (run.ending, run.status) == (("failed", "cancelled"), 1)
    assert "Traceback" not in run.stderr
    assert site.paths == ["/robots.txt", "/"]


def test_every_reason_has_advice_in_both_languages():
    assert set(ADVICE) == set(Reason)
    assert all(advice.en.isascii() and "\u0600" < advice.ar[0] < "\u06ff" for advice in ADVICE.values())


def test_a_folder_whose_name_only_starts_with_a_tilde_is_taken_as_typed():
    config = Config.read(Settings({"SABIYA_STATE_DIR": "~$state", "SOFAAR_DATABASE_URL": "sqlite:///~/news"}))

    assert (config.state_dir, config.database) == (Path.cwd() / "~$state", Path.home() / "news")


def test_a_link_stays_whole_where_columns_would_be_too_narrow_for_it(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    link = "https://paper.example/news/2027/01/the-council-opens-a-new-park"

    print_table(
        ["day", "headline", "excerpt", "url"], [["2027-01-03", "A park " * 9, "It is green. " * 23, link]]
    )
    print_table(["id", "state"], [["7", "signing"]])

    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["url", link] in lines
    assert lines[-2:] == [["id", "state"], ["7", "signing"]]


def test_an_error_is_one_line_that_cannot_move_the_cursor(commands):
    run = commands.run("serve", "-s", "A\x1b[2J\nB=1")

    assert run.status == 2
    assert run.stderr.startswith("error: A [2J B is not an operator's setting")
