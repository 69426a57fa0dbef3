"""`serve`, as a back end and an operator meet it."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
import requests
from support import news
from support.node import PROJECT, free_port, wait_until

from sabiya_crawl.engine.state.files import try_lock
from sabiya_crawl.operating.samples.server import Reply, gaps, most_at_once


def parent_of(pid):
    return int(subprocess.check_output(["ps", "-o", "ppid=", "-p", str(pid)]))


def children_of(pid):
    lines = subprocess.check_output(["ps", "-e", "-o", "ppid=,stat="], text=True).splitlines()
    return [line for line in lines if line.split()[0] == str(pid) and "Z" not in line]


def busy_audit(node, site):
    """An audit that has begun to read pages, and its process."""
    asked = len(site.log)
    job = node.submit("rank", url=site.url, max_pages=1_000)
    site.wait_for(lambda: any(path.startswith("/page-") for path in site.paths[asked:]))
    return job, node.jobs("running")[job]["pid"]


def test_every_spider_runs_and_its_files_are_beside_its_items(serve, salon, new_site, picture, sofaar):
    paper = new_site("paper.example")
    paper.pages |= {"/rss": news.feed(f"{paper.url}/news/1"), "/news/1": news.article()}
    node = serve()
    wanted = {
        "onboarding": ({"url": salon.url, "jobid": "tenant-7:2027.1"}, "profile"),
        "services": ({"url": f"{salon.url}/services"}, "service"),
        "products": ({"url": f"{salon.url}/shop"}, "product"),
        "booking": ({"url": salon.url}, "booking"),
        "rank": ({"url": salon.url, "report": "تقرير.html"}, "audit"),
        "demo": ({"url": salon.url, "screenshot": "home.png"}, "page"),
        "screenshot": ({"url": salon.url, "output": ""}, "screenshot"),
        "news": ({"files": {"sources": f"{paper.url}/rss\r\n".encode("utf-16")}}, "article"),
    }

    jobs = {spider: node.submit(spider, **form) for spider, (form, _) in wanted.items()}

    assert sorted(node.get("/listspiders.json", project=PROJECT).json()["spiders"]) == sorted(wanted)
    for spider, (_, kind) in wanted.items():
        assert node.ending(jobs[spider]) == ("ok", None), node.items(jobs[spider])
        assert kind in [item["type"] for item in node.items(jobs[spider])]
    report = node.file(jobs["rank"], "تقرير.html")
    assert (report.headers["Content-Type"], "shop.example" in report.text) == ("text/html", True)
    assert node.file(jobs["demo"], "home.png").content == picture
    assert node.file(jobs["screenshot"], "screenshot.png").content == picture
    for spider in ("demo", "screenshot"):
        [file] = [item["file"] for item in node.items(jobs[spider]) if item["type"] == "screenshot"]
        assert node.get(file).content == picture
    listed = node.jobs("finished")[jobs["rank"]]
    assert listed["items_url"] == f"/items/{PROJECT}/rank/{jobs['rank']}.jl"
    assert "rank ok" in node.get(listed["log_url"]).text
    assert "Traceback" not in node.log.read_text()
    assert jobs["rank"] in node.get("/jobs").text


def test_an_audit_is_compared_with_an_earlier_job_or_with_an_upload(node, site):
    first = node.submit("rank", url=site.url, previous="", report="")
    node.items(first)
    # Longer than a command line may be.
    export = node.file(first).content + b"\n" * 300_000
    site.pages["/"] = f'<meta name="description" content="{"خبز طازج كل صباح. " * 5}">{site.pages["/"]}'

    by_id = node.submit("rank", url=site.url, previous=first)
    uploaded = node.submit("rank", url=site.url, files={"previous": export})

    for job in (by_id, uploaded):
        [audit] = [item for item in node.items(job) if item["type"] == "audit"]
        assert "description-missing" in [finding["check"] for finding in audit["changes"]["fixed"]]
    assert node.ending(node.submit("rank", url=site.url, previous="no-such-job")) == (
        "failed",
        "invalid_argument",
    )


def test_bad_input_is_named_and_touches_nothing(node, site, tmp_path):
    outside = tmp_path / "outside.html"
    refusals = {
        "ulr": {"ulr": site.url},
        "form field url": {},
        "report": {"url": site.url, "report": outside},
        "SABIYA_RESOLVE": {"url": site.url, "setting": "SABIYA_RESOLVE=*=127.0.0.2"},
        "FEED_URI": {"url": site.url, "setting": f"FEED_URI={outside}"},
        "SPIDER_MODULES": {"url": site.url, "setting": "SPIDER_MODULES=no.such.module"},
        "LOG_LEVEL": {"url": site.url, "setting": "LOG_LEVEL=LOUD"},
        "DOWNLOAD_DELAY": {"url": site.url, "setting": "DOWNLOAD_DELAY=0"},
        "cannot be read": {"url": site.url, "--pidfile": outside},
    }

    for named, form in refusals.items():
        [job] = node.run("rank", **form)
        assert (job["status"], job["reason"]) == ("failed", "invalid_argument")
        assert named in job["message"]["en"]
    assert site.connections == 0

    own = [f"LOG_FILE={outside}", f'FEEDS={{"{outside}": {{"format": "jl"}}}}', "DOWNLOAD_DELAY=0.3"]
    assert node.ending(node.submit("booking", url=site.url, jobid="first", setting=own)) == ("ok", None)
    assert not outside.exists()
    for job in ("first", "x/../first", "../first", "", "x" * 300):
        answer = node.post("schedule", spider="booking", url=site.url, jobid=job)
        assert (answer["status"], "jobid" in answer["message"]) == ("error", True)
    for named, form in {
        "earlier booking job": {"jobid": "first"},
        "setting=NAME=VALUE": {"setting": "DOWNLOAD_DELAY"},
        "lang is given 2 times": {"lang": ["en", "ar"]},
        "not UTF-8": {"lang": b"\xff"},
    }.items():
        assert named in node.post("schedule", spider="rank", url=site.url, **form)["message"]
    for priority in ("nan", "inf", "high"):
        answer = node.post("schedule", spider="rank", url=site.url, priority=priority)
        assert answer["message"] == "priority is not a number"
    assert node.post("schedule", spider="nobody")["message"] == "spider 'nobody' not found"
    assert "is taken by an earlier booking job" in node.log.read_text()
    assert "Traceback" not in node.log.read_text()
    assert (node.state("never"), node.state("../booking/first")) == (None, None)
    assert len(node.items("first")) == 2
    assert node.post("schedule", spider="nobody")["message"] == "spider 'nobody' not found"


def test_a_password_in_a_jobs_address_reaches_no_log(node, site):
    job = node.submit("booking", url=site.url.replace("//", "//owner:s3cret@"))

    assert node.ending(job) == ("ok", None)
    logs = node.log.read_text() + node.get(f"/logs/{PROJECT}/booking/{job}.log").text
    assert (f"job='{job}'" in logs, "s3cret" in logs + node.file(job).text) == (True, False)


def test_an_audit_that_is_stopped_delivers_what_it_read(node, site, endless, new_site):
    rivals = [new_site(f"rival-{number}.example") for number in range(2)]
    rivals[1].pages["/"] = Reply(delay=600)
    other = node.submit("rank", url=site.url)
    node.items(other)
    form = {"competitors": [rival.url for rival in rivals], "report": "a.html", "previous": other}

    job = node.submit("rank", url=endless.url, setting="CLOSESPIDER_ITEMCOUNT=8", **form)

    *_, audit, last = node.items(job)
    assert (last["status"], last["reason"]) == ("partial", "limit_reached")
    assert "of another site" in last["message"]["en"]
    coverage = audit["coverage"]
    assert (coverage["pages_read"] + coverage["pages_left"], coverage["complete"]) == (1_001, False)
    assert "max_pages" not in coverage["message"]
    assert [rival["given_url"] for rival in audit["competitors"]] == [f"{rival.url}/" for rival in rivals]
    assert (audit["competitors"][1]["measured"], "of at least 1,001" in node.file(job, "a.html").text) == (
        False,
        True,
    )


def test_audits_hold_up_no_short_job_and_a_cancel_or_a_crash_is_recorded(serve, site, endless):
    node = serve("--jobs", "1")
    audit, _ = busy_audit(node, endless)
    waiting, next_up = (node.submit("rank", url=endless.url, max_pages=1_000) for _ in range(2))
    urgent = node.submit("rank", url=site.url, priority=1)

    assert node.ending(node.submit("onboarding", url=site.url)) == ("ok", None)
    assert [node.state(job) for job in (audit, waiting, urgent)] == ["running", "pending", "pending"]

    assert node.post("cancel", job=waiting)["prevstate"] == "pending"
    assert node.ending(waiting) == ("failed", "cancelled")
    assert node.post("cancel", job=audit)["prevstate"] == "running"
    assert (node.ending(audit), node.items(audit)[-2]["type"]) == (("partial", "cancelled"), "audit")
    before = len(endless.log)
    assert node.ending(urgent) == ("ok", None)

    endless.wait_for(lambda: len(endless.log) > before + 2)
    os.kill(node.jobs("running")[next_up]["pid"], signal.SIGKILL)
    crash = node.items(next_up)[-1]
    assert (crash["status"], crash["reason"], crash["retryable"]) == ("failed", "internal_error", True)
    assert ("signal 9" in crash["message"]["en"], crash["requests"] >= 2) == (True, True)

    said = node.run("rank", url=site.url, previous=waiting)[-1]["message"]["en"]
    assert f"previous: /items/{PROJECT}/rank/{waiting}.jl holds no audit" in said

    at_once = node.submit("rank", url=endless.url)
    node.post("cancel", job=at_once)
    assert node.ending(at_once)[1] == "cancelled"


def test_jobs_are_forked_and_outlive_their_warm_parent(serve, site, endless, commands):
    node = serve()
    audit, pid = busy_audit(node, endless)
    parent = parent_of(pid)
    assert parent_of(parent) == node.process.pid

    os.kill(parent, signal.SIGSTOP)
    never_forked = node.submit("onboarding", url=site.url)
    [mark] = commands.state.glob(f"*/dbs/running/*/*/{never_forked}")
    page, held = site.pages["/"], []
    site.pages["/"] = lambda hit: held.append(try_lock(mark) is None) or page
    os.kill(parent, signal.SIGKILL)

    # By the lock, a service that restarts after a crash knows that the job still writes.
    assert (node.ending(never_forked), held) == (("ok", None), [True])
    wait_until(lambda: len(children_of(node.process.pid)) == 1)
    second, _ = busy_audit(node, endless)
    second_pid = wait_until(lambda: node.jobs("running")[second]["pid"])
    assert parent_of(parent_of(second_pid)) == node.process.pid
    assert node.state(audit) == "running"
    for job in (audit, second):
        node.post("cancel", job=job)
        assert node.ending(job)[1] == "cancelled"
    assert node.get("/health").json()["slots_used"]["rank"] == 0


def test_a_restart_keeps_the_queue_and_recent_results_and_puts_long_jobs_back_in_it(serve, endless, commands):
    node = serve("--jobs", "1", "--keep-days", "2")
    old, recent = (node.submit("booking", url=endless.url) for _ in range(2))
    assert node.ending(old) == node.ending(recent) == ("ok", None)
    for job, days in ((old, 2.1), (recent, 1.9)):
        [file] = commands.state.rglob(f"{job}.jl")
        os.utime(file, (time.time() - days * 86_400,) * 2)
    stopped, _ = busy_audit(node, endless)
    waiting = node.submit("rank", url=endless.url, max_pages=1_000)

    node.stop()
    asked = len(endless.log)
    # As an earlier release queued it, with a priority of "nan".
    message = json.dumps({"settings": {}, "_job": "queued", "url": endless.url, "name": "booking"})
    [file] = commands.state.glob("scrapyd-*/dbs/sabiya_crawl.db")
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("INSERT INTO short_jobs (priority, message) VALUES (NULL, ?)", (message.encode(),))
    node.start()

    assert (node.state(stopped), node.state(waiting)) == ("running", "pending")
    wait_until(lambda: node.file(old).status_code == 404)
    assert node.ending(recent) == ("ok", None)
    wait_until(lambda: node.state("queued") == "finished")
    assert '"status":"ok"' in node.get(f"/items/{PROJECT}/booking/queued.jl").text
    endless.wait_for(lambda: len(endless.log) > asked + 1)

    node.process.kill()
    node.process.wait()
    node.start()

    assert node.ending(stopped) == ("failed", "internal_error")
    assert node.state(waiting) == "running"


def test_two_nodes_give_every_result_and_each_keeps_the_promises(serve, salon, tmp_path):
    names = ("one", "two")
    nodes = [
        serve(env={"SABIYA_STATE_DIR": str(tmp_path / name), "SABIYA_BOT_URL": f"https://{name}.example/bot"})
        for name in names
    ]
    mix = [("onboarding", "/"), ("services", "/services"), ("booking", "/"), ("products", "/shop")] * 2

    jobs = [(node, node.submit(spider, url=salon.url + path)) for spider, path in mix for node in nodes]

    assert {node.ending(job) for node, job in jobs} == {("ok", None)}
    for name in names:
        hits = [hit for hit in salon.log if f"//{name}.example/" in hit.headers["User-Agent"]]
        hits.sort(key=lambda hit: hit.arrived)
        assert len(hits) > len(mix)
        assert (min(gaps(hits)) >= 0.25, most_at_once(hits) <= 2) == (True, True)


def test_a_password_alone_closes_the_api_and_the_results(serve, site):
    node = serve(env={"SCRAPYD_PASSWORD": "s3cret%"}, auth=("sabiya", "s3cret%"))
    job = node.submit("booking", url=site.url)
    assert node.ending(job) == ("ok", None)

    for auth in (None, ("sabiya", "wrong")):
        node.http.auth = auth
        assert (node.file(job).status_code, node.get("/listjobs.json").status_code) == (401, 401)
    with pytest.raises(requests.ConnectionError):
        node.http.get(f"http://127.0.0.2:{node.port}/", timeout=5)
    assert "s3cret" not in node.log.read_text()


@pytest.mark.parametrize(
    ("words", "env", "named"),
    [
        (["--bind", "0.0.0.0"], {}, "SCRAPYD_PASSWORD"),
        ([], {"SCRAPYD_BIND_ADDRESS": "::", "SCRAPYD_USERNAME": "me"}, "SCRAPYD_PASSWORD"),
        (["--jobs", "0"], {}, "--jobs"),
        ([], {"SABIYA_CALLBACK_URL": "backend/jobs"}, "SABIYA_CALLBACK_URL"),
        ([], {"SABIYA_RESOLVE": "nonsense"}, "SABIYA_RESOLVE"),
    ],
)
def test_serve_refuses_to_start_and_says_why(commands, words, env, named):
    run = commands.run("serve", "--port", free_port(), *words, env=env)

    [line] = run.stderr.splitlines()
    assert (run.status, named in line) == (2, True)


def test_a_port_that_is_taken_is_named(commands):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = commands.run("serve", "--port", taken.getsockname()[1])

    assert (run.status, "in use" in run.stderr, len(run.stderr.splitlines())) == (2, True, 1)
