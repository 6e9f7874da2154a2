"""Mail to synthetic clients, through an SMTP server on 127.0.0.1."""

import datetime as dt
import email
import ssl
from email.headerregistry import Address
from pathlib import Path

import lxml.html
import pypdfium2
import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.alerts import AlertItem, AlertKind, AlertSection
from grounds_pipeline.core.records.findings import State
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.reports.digest import queue_digest
from grounds_pipeline.reports.mail import mailboxes, server
from grounds_pipeline.reports.mail.mailboxes import send_alerts
from grounds_pipeline.reports.mail.messages import message_of
from grounds_pipeline.stages.alerts import queue_alerts, raise_alerts
from grounds_pipeline.stages.findings import decide_finding
from grounds_pipeline.stages.spend import derive_spend
from grounds_pipeline.watch.alerts import outbox
from grounds_pipeline.watch.alerts.compose import compose, compose_in_parts
from grounds_pipeline.watch.alerts.health import health_alert
from grounds_pipeline_tests.support.loopback import serve
from grounds_pipeline_tests.support.monitored import HARMLESS, NAME, SUED, day, docket_of, monitored
from grounds_pipeline_tests.support.smtp import part, smtp_server
from grounds_pipeline_tests.support.watch import grounds

ANA, BO, CY = "ana@larkspur.example", "bo@larkspur.example", "cy@yarrow.example"
SENDER = "reports@northlight.example"
LARKSPUR = docket_of(1, samples=4, recipients=(ANA, BO))
YARROW = docket_of(1, name="Yarrow Tile", aliases=(), collisions=(), recipients=(CY,))


@pytest.fixture
def inbox():
    with smtp_server() as inbox:
        yield inbox


def agency(tmp_path, inbox, *dockets, **settings):
    own = {"smtp_url": inbox.url, "mail_from": SENDER, "agency_name": "Northlight"}
    return monitored(tmp_path / "data", *dockets, **own | settings)


def news(key, entity=NAME):
    return compose(AlertKind.ALLEGATION, key, key, [key], entity=entity)


def subjects(inbox, address):
    return [message["Subject"] for message in inbox.of(address)]


def test_a_client_hears_of_a_claim_of_its_clearing_and_of_its_week(tmp_path, inbox):
    options = {"public_url": "https://watch.northlight.example/", "quiet_samples": 4}
    with agency(tmp_path, inbox, LARKSPUR, **options) as world:
        context = world.context
        for number, text in enumerate([SUED, HARMLESS, HARMLESS, HARMLESS], 1):
            world.audit(number, text, findings=number in (1, 4))
            if number == 1:
                item_id = world.findings()[0].finding_id
                decide_finding(context, item_id, State.REPORTED, "Ada", "Sent the form.")
            raise_alerts(context, day(number))
        assert queue_digest(context) == 2
        assert send_alerts(context) == 4
    first, cleared, digest = inbox.of(ANA)
    assert (first["From"], first["To"]) == (f"Northlight <{SENDER}>", ANA)
    assert first["Subject"].endswith(f"“{SUED}” [{item_id[:8]}]")
    link = f"https://watch.northlight.example/dossier/Larkspur%20Solar?finding={item_id}"
    assert link in part(first, "plain")
    assert lxml.html.fromstring(part(first, "html")).xpath("//a/@href")[0] == link
    assert "has cleared" in cleared["Subject"]
    assert "It was reported on 1 March 2026, and cleared 3 days later." in part(cleared, "plain")

    for kind in ("plain", "html"):
        _, fixed = part(digest, kind).split("What was fixed")
        assert SUED in fixed.split("What to do next")[0]
    [attached] = digest.iter_attachments()
    assert attached.get_filename() == "larkspur-solar-2026-03-04.pdf"
    cover = pypdfium2.PdfDocument(attached.get_content())[0].get_textpage().get_text_range()
    assert (NAME in cover, "Prepared by Northlight" in cover) == (True, True)


def test_an_agencys_week_from_a_sheet_to_twenty_digests(tmp_path, inbox, monkeypatch):
    # Typesetting twenty is slow, and the test above has a real one.
    monkeypatch.setattr(mailboxes, "dossier_pdf", lambda _, docket: docket.name.encode())
    trees = "Alder Birch Cedar Elm Fir Hazel Holly Larch Linden Maple"
    names = [f"{tree} {trade}" for tree in trees.split() for trade in ("Roofing", "Bakery")]
    boxes = {name: f"owner@{name.lower().replace(' ', '-')}.example" for name in names}
    rows = (f"{n},Denver,US,Weekly,{boxes[n]},google_ai_mode,adverse" for n in names)
    heads = "Client,City,Country,Reporting,Report email,Engines,Families"
    Path("clients.csv").write_text("\n".join([heads, *rows]))
    grounds("docket", "import", "clients.csv")
    with serve(lambda _: "ok") as hook:
        operator = {"alert_urls": hook.url.replace("http", "json")}
        with agency(tmp_path, inbox, docket_of(name="Idle Hands"), **operator) as world:
            context, dockets = world.context, world.context.dockets.current
            # One question each keeps it quick.
            one = {"families": (), "probes": docket_of().probes}
            dockets[:] = [each.model_copy(update=one) for each in dockets if each.name in names]
            world.says = lambda _, asked: [f"{asked[4:-11]} is being sued by the state."]
            world.audit(1)
            derive_spend(context, day(1))
            assert raise_alerts(context, day(1)) == 20
            queue_alerts(context, [health_alert("k", "trouble", "$9", entity=names[0])])
            world.date = day(2)
            assert [queue_digest(context), queue_digest(context)] == [21, 0]
            assert [send_alerts(context), send_alerts(context)] == [42, 0]
    assert len(inbox.mail) == 40
    for name in names:
        alert, digest = inbox.of(boxes[name])
        assert [each.get_content() for each in digest.iter_attachments()] == [name.encode()]
        assert digest["Subject"] == f"{name}: the week to 2 March 2026: 1 new, 0 fixed"
        for text in (part(each, kind) for each in (alert, digest) for kind in ("plain", "html")):
            assert [other for other in names if other in text] == [name]
            assert not any(word in text for word in ("$", "Spent", "health"))
    told = [request.json()["message"] for request in hook.requests]
    assert (len(told), sum("Spent: 20 searches" in text for text in told)) == (22, 1)


def test_a_refused_address_is_retried_and_nobody_gets_it_twice(tmp_path, inbox):
    with agency(tmp_path, inbox, LARKSPUR, YARROW) as world:
        context = world.context
        queue_alerts(context, [news("one"), news("two", YARROW.name)])
        inbox.refused.add(BO)
        assert [send_alerts(context, at_once=True) for _ in range(3)] == [1, 0, 0]
        waiting, alarm = outbox.waiting(context.store)
        assert waiting.trouble == f"{BO}: the mail server refused the address (SMTP 450)"
        assert (alarm.alert.kind, BO in alarm.alert.title) == ("health", True)
        inbox.refused.clear()
        assert send_alerts(context) == 1
        assert subjects(inbox, SENDER) == [alarm.alert.title]
        world.date = day(20)
        assert [send_alerts(context), send_alerts(context)] == [1, 0]
    assert [subjects(inbox, each) for each in (ANA, BO, CY)] == [["one"], ["one"], ["two"]]


def test_a_removed_recipient_gets_nothing_that_waited_and_old_news_is_not_mailed(tmp_path, inbox):
    with agency(tmp_path, inbox, LARKSPUR) as world:
        context = world.context
        queue_alerts(context, [news("old")])
        world.date = day(20)
        queue_alerts(context, [news("new")])
        inbox.refused.add(BO)
        assert send_alerts(context) == 1
        inbox.refused.clear()
        context.dockets.current[:] = [LARKSPUR.model_copy(update={"recipients": (ANA,)})]
        assert send_alerts(context, at_once=True) == 1
    assert [(to, message["Subject"]) for to, message in inbox.mail] == [
        (ANA, "new"),
        (SENDER, "old"),
    ]


@pytest.mark.parametrize("own", [None, "ops@northlight.example"])
def test_with_mail_alone_the_operator_gets_what_no_client_does(tmp_path, inbox, own):
    with agency(tmp_path, inbox, LARKSPUR, operator_email=own) as world:
        trouble = health_alert("k", "trouble", entity=NAME)
        digest = compose(AlertKind.DIGEST, "week", "digest", ["Spent: $9"])
        queue_alerts(world.context, [news("one"), news("unheard", YARROW.name), trouble, digest])
        assert send_alerts(world.context) == 4
    assert subjects(inbox, own or SENDER) == ["unheard", trouble.title, "digest"]
    assert subjects(inbox, ANA) == ["one"]


def test_recipients_with_no_mail_server_are_a_health_alert(tmp_path):
    with monitored(tmp_path / "data", LARKSPUR) as world:
        queue_digest(world.context)
        titles = [entry.alert.title for entry in outbox.waiting(world.context.store)]
    assert titles[1:] == ["Grounds health: clients get no mail"]


@pytest.mark.parametrize(
    "said",
    [
        "a\r\nBcc: eve@else.example\r\n\r\nb",
        "a new adverse claim, UNSOURCED: “The state attorney general is suing Larkspur Solar…”",
        "=?utf-8?q?a=0D=0ABcc:_eve@else.example?=",
        '<a href="https://else.example">x</a><img src=x> 訴訟 \u202e' + "é" * 900,
    ],
)
def test_an_answers_words_stay_text_in_the_headers_and_the_body(said):
    section = AlertSection(items=(AlertItem(lead=said, quote=said, lines=(said,)),))
    alert = compose_in_parts(AlertKind.ALLEGATION, "k", said, said, [section], entity=NAME)
    now = dt.datetime(2026, 3, 2, tzinfo=dt.UTC)
    sent = message_of(alert, Address("N", addr_spec=SENDER), ANA, now).as_bytes()
    message = email.message_from_bytes(sent, policy=email.policy.default)
    assert (message["Subject"], message["Bcc"], sent.isascii()) == (alert.title, None, True)
    assert lxml.html.fromstring(part(message, "html")).xpath("//a | //img") == []


def test_the_password_goes_only_over_trusted_tls_and_is_never_shown(monkeypatch, tmp_path):
    monkeypatch.setattr(server, "_is_loopback", lambda host: False)
    authority, tls, logins = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert("127.0.0.1").configure_cert(tls)

    def check(server, session, envelope, mechanism, given):
        logins.append(given.password)
        return AuthResult(success=given.password == b"p/ss", handled=False)

    def tried(inbox, password, code, scheme="smtp"):
        url = f"{scheme}://reports%40northlight.example:{password}@127.0.0.1:{inbox.port}"
        monkeypatch.setenv("GROUNDS_SMTP_URL", url)
        said = grounds("alerts", "test", "--to", ANA, code=code).output
        assert password not in said
        return said

    with smtp_server(authenticator=check, auth_require_tls=False) as bare:
        assert "no STARTTLS" in tried(bare, "p%2Fss", 1)
    with smtp_server(authenticator=check, tls_context=tls, require_starttls=True) as inbox:
        assert "no trusted TLS" in tried(inbox, "p%2Fss", 1)
        assert logins == []
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert "refused the login" in tried(inbox, "mistyped", 1)
        assert "write / as %2F" in tried(inbox, "p/ss", 2)
        tried(inbox, "p%2Fss", 0)
    with smtp_server(authenticator=check, auth_require_tls=False, ssl_context=tls) as implicit:
        tried(implicit, "p%2Fss", 0, "smtps")
    assert subjects(inbox, ANA) == subjects(implicit, ANA) == ["Grounds: a test alert"]
    assert "was not reached" in tried(implicit, "p%2Fss", 1, "smtps")


def test_a_server_needs_an_address_to_send_from():
    with pytest.raises(InputError, match="GROUNDS_MAIL_FROM"):
        server.mail_server(Settings(smtp_url="smtp://127.0.0.1"))
