"""The outbox and its destinations, all of which are servers on 127.0.0.1."""

import datetime as dt
import email
import email.policy
import json
import logging
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import apprise
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from grounds_pipeline.cli import main
from grounds_pipeline.core.records.alerts import AlertKind
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.reports.mail.mailboxes import send_alerts
from grounds_pipeline.stages.alerts import raise_health_alert
from grounds_pipeline.stages.context import LIVE, RECORD_ONLY, open_context
from grounds_pipeline.watch.alerts import outbox
from grounds_pipeline.watch.alerts.compose import LONGEST_LINE, compose, plain
from grounds_pipeline.watch.alerts.destinations import Destination, destinations_of
from grounds_pipeline_tests.support.loopback import Reply, serve

NOW = dt.datetime(2026, 3, 2, 9, tzinfo=dt.UTC)
SECRET = "synthetic-hook-token"
MARKUP = "<!channel> <a href='https://x.example'>a</a> [b](https://x.example) @everyone\r\nBcc: c"


@contextmanager
def webhook():
    with serve(lambda request: Reply("ok", server.status(request))) as server:
        server.status = lambda request: 200
        server.target = f"{server.url.replace('http', 'json')}/{SECRET}"
        yield server


def texts(server):
    return [request.json()["message"].splitlines()[0] for request in server.requests]


def run(*servers, minutes=0, permit=LIVE):
    settings = Settings(alert_urls=", ".join(server.target for server in servers))
    return open_context(settings, permit, clock=lambda: NOW + dt.timedelta(minutes=minutes))


def deliver(*servers, minutes=0):
    with run(*servers, minutes=minutes) as context:
        return send_alerts(context)


def queue(*keys, minutes=0):
    with run(minutes=minutes) as context:
        return sum(raise_health_alert(context, key, key) for key in keys)


def test_parallel_runs_queue_and_send_an_alert_once():
    with webhook() as hook, ThreadPoolExecutor(4) as pool:
        queue()
        outcomes = list(pool.map(lambda _: (queue("one"), deliver(hook)), range(4)))
    assert [sum(each) for each in zip(*outcomes, strict=True)] == [1, 1]
    assert texts(hook) == ["one"]


def test_a_failing_destination_is_retried_with_backoff_and_the_other_is_not_repeated():
    queue("one")
    with webhook() as good, webhook() as bad:
        bad.status = lambda request: 500
        tried_at = []
        for minute in range(9):
            before = len(bad.requests)
            assert deliver(good, bad, minutes=minute) == 0
            tried_at += [minute] * (len(bad.requests) - before)
        bad.status = lambda request: 200
        assert [deliver(good, bad, minutes=minute) for minute in (14, 15, 16)] == [0, 1, 0]
    assert tried_at == [0, 1, 3, 7]
    assert texts(good) == ["one"]


def test_an_alert_that_is_always_refused_holds_up_no_other():
    queue("refused", "fine")
    with webhook() as hook:
        hook.status = lambda request: 400 if b"refused" in request.body else 200
        assert [deliver(hook), deliver(hook)] == [0, 1]
    assert texts(hook)[:2] == ["refused", "fine"]


def test_an_alert_survives_a_crash_during_delivery_and_the_loss_of_the_ledger(monkeypatch):
    queue("one", "two")
    real = Destination.send

    def send(destination, alert):
        if alert.text == "two":
            raise KeyboardInterrupt
        return real(destination, alert)

    with webhook() as hook:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Destination, "send", send)
            deliver(hook)
        for path in Settings().data.glob("ledger.sqlite*"):
            path.unlink()
        assert (queue("one", "two"), deliver(hook)) == (0, 2)
    assert texts(hook) == ["one", "two"]


def test_with_no_destination_findings_wait_and_old_health_alerts_lapse():
    month = 30 * 24 * 60
    with run() as context:
        finding = compose(AlertKind.ESTABLISHED, "f", "title", ["finding"])
        outbox.queue(context.store, [finding], NOW.date())
    queue("old")
    queue("new", minutes=month)
    with webhook() as hook:
        assert [deliver(minutes=month), deliver(hook, minutes=month)] == [0, 2]
    assert texts(hook) == ["finding", "new"]


def test_a_run_without_the_permit_queues_and_sends_nothing():
    queue("waiting")
    with webhook() as hook, run(hook, permit=RECORD_ONLY) as context:
        assert (raise_health_alert(context, "new", "new"), send_alerts(context)) == (0, 0)
    assert hook.requests == []


@pytest.mark.parametrize("between", [",", " ", ", ", ";", "\n"])
def test_urls_are_split_however_they_are_separated_and_keep_their_own_commas(between):
    urls = ["mailto://127.0.0.1?to=a@x.example,b@x.example", "json://127.0.0.1/a"]
    found = destinations_of(Settings(alert_urls=between.join([*urls, urls[1]]) + between))
    assert [destination.url for destination in found] == urls


def test_the_test_command_reports_each_destination_and_shows_no_url(monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    with webhook() as good, webhook() as bad:
        bad.status = lambda request: 403
        monkeypatch.setenv("GROUNDS_ALERT_URLS", good.target)
        passed = CliRunner().invoke(main, ["alerts", "test"])
        monkeypatch.setenv("GROUNDS_ALERT_URLS", f"{good.target} {bad.target} nothing://{SECRET}")
        failed = CliRunner().invoke(main, ["alerts", "test"])
        listed = CliRunner().invoke(main, ["alerts", "list", "--format", "json"])
    assert (passed.exit_code, failed.exit_code, len(good.requests)) == (0, 1, 2)
    outcomes = [line.split(": ")[1] for line in failed.stdout.splitlines()]
    assert outcomes[:2] == ["delivered", "it answered HTTP 403"]
    assert "cannot use this URL" in outcomes[2]
    assert [row["state"] for row in json.loads(listed.stdout)] == ["delivered", "failed"]
    record = "".join(path.read_text() for path in Settings().data.glob("record/events/*"))
    assert SECRET not in record + failed.output + listed.output + caplog.text


def test_the_send_command_does_not_wait_for_the_backoff(monkeypatch):
    assert CliRunner().invoke(main, ["alerts", "send"]).exit_code == 2
    with open_context(Settings(), LIVE) as context:
        raise_health_alert(context, "one", "one")
    with webhook() as hook:
        monkeypatch.setenv("GROUNDS_ALERT_URLS", hook.target)
        hook.status = lambda request: 503
        failed = CliRunner().invoke(main, ["alerts", "send"])
        hook.status = lambda request: 200
        assert CliRunner().invoke(main, ["alerts", "send"]).stdout == "Delivered 1.\n"
    assert failed.exit_code == 1
    assert "HTTP 503" in failed.stderr


@given(st.text(st.characters(), max_size=700))
def test_any_text_becomes_one_short_line_that_can_be_encoded(text):
    line = plain(text)
    assert len(line.encode().decode().splitlines()) <= 1
    assert len(line.replace("\u200b", "")) <= LONGEST_LINE + 1


def test_a_message_too_long_for_its_service_arrives_whole_in_parts():
    lines = [f"Claim {number} {'word ' * 100}".strip() for number in range(100)]
    with webhook() as hook:
        assert Destination(hook.target).send(compose(AlertKind.DIGEST, "k", "t", lines)) == ""
    parts = [request.json()["message"] for request in hook.requests]
    assert len(parts) == 2
    assert [line for part in parts for line in part.splitlines() if "word" in line] == lines


def test_markup_stays_text_in_slack(monkeypatch):
    url = "slack://T1/B2/C3"
    with webhook() as hook:
        monkeypatch.setattr(type(apprise.Apprise.instantiate(url)), "webhook_url", hook.url)
        assert apprise.Apprise.instantiate(url).webhook_url == hook.url
        assert Destination(url).send(compose(AlertKind.HEALTH, "k", MARKUP, [MARKUP])) == ""
    (sent,) = (request.json() for request in hook.requests)
    assert sent["mrkdwn"] is False
    for text in (sent["attachments"][0]["title"], sent["attachments"][0]["text"]):
        assert "&lt;a href" in text
        assert not any(active in text for active in ("<", "](", "@everyone"))


class _Mailbox(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 synthetic\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.mail = b"".join(iter(self.rfile.readline, b".\r\n"))
            self.wfile.write(b"250 ok\r\n")


def test_markup_stays_text_in_email():
    with socketserver.TCPServer(("127.0.0.1", 0), _Mailbox) as server:
        port = server.server_address[1]
        url = f"mailto://127.0.0.1:{port}?smtp=127.0.0.1&from=a@x.example&to=b@x.example"
        assert apprise.Apprise.instantiate(url).smtp_host == "127.0.0.1"
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert Destination(url).send(compose(AlertKind.HEALTH, "k", MARKUP, [MARKUP])) == ""
    mail = email.message_from_bytes(server.mail, policy=email.policy.default)
    assert (mail.get_content_type(), mail["Bcc"]) == ("text/plain", None)
    assert "<a href='https://x.example'>a</a>" in mail.get_content()
