"""An audit that could make no search reads nowhere as an all-clear."""

import pytest

from grounds_pipeline.cli.summary import print_summary
from grounds_pipeline.reports.digest import weekly_digest
from grounds_pipeline.reports.mail.client_digest import client_digest
from grounds_pipeline.web.app import create_app
from grounds_pipeline_tests.support.monitored import HARMLESS, NAME, day, monitored
from grounds_pipeline_tests.web.people import visit

SAID = "not completed for 2 of 2 claims"


@pytest.mark.parametrize("verdict", ["CUT_SHORT", "GROUNDED"])
def test_every_summary_says_when_the_searches_were_not_made(tmp_path, capsys, verdict):
    with monitored(tmp_path) as world:
        world.verdict_of = lambda text: verdict
        world.audit(1, HARMLESS)
        context, world.date = world.context, day(2)
        [docket] = context.dockets.current
        print_summary(context.store, docket, day(1))
        browser = visit(create_app(context))
        dossier, mail = browser.get(f"/dossier/{NAME}").text, client_digest(context, docket)
        texts = [dossier, browser.get("/").text, capsys.readouterr().out, mail.text]
        texts.append(weekly_digest(context.store, [docket], day(2)).text)
    blind = verdict == "CUT_SHORT"
    assert [SAID in " ".join(text.split()) for text in texts] == [blind] * len(texts)
    assert ("not fully checked" in mail.title, "No defect was found in" not in dossier) == (
        blind,
        blind,
    )
