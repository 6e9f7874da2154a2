import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grounds_pipeline.cli.output import format_option, print_rows, progress

if TYPE_CHECKING:
    from grounds_pipeline.core.settings import Settings
    from grounds_pipeline.stages.imports import Imported

_SHOWN = ("text", "verdict", "reason")
_COLUMNS = ("date", "market", "engine", "observation_id", "claim_id", "attribution", *_SHOWN)


@click.command("import")
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--question", default="", help="What was asked.")
@click.option("--seen", metavar="DATE", help="The day the answer was seen, or `today`.")
@click.option("--market", metavar="PLACE", help="Where it was seen.")
@click.option("--engine", default="", help="What gave it, such as chatgpt.")
@click.option("--family", default="identity", show_default=True, help="The question's family.")
@click.option(
    "--screenshot",
    "screenshots",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="IMAGE",
    help="A picture of the answer, kept beside its text. Can be repeated.",
)
@click.option("--yes", "-y", is_flag=True, help="Buy corroboration searches, and Claude's tokens.")
@format_option
def command(
    name: str,
    file: Path,
    question: str,
    seen: str | None,
    market: str | None,
    engine: str,
    family: str,
    screenshots: tuple[Path, ...],
    yes: bool,
    output_format: str,
) -> None:
    """Add an answer that someone saw to the record of the docket NAME, and examine it.

    FILE is anything that `grounds check` takes; - reads standard input. A saved response or an
    export may state its own question, time and place. Of several answers in a conversation or an
    export, those that name the company are imported, or the one that --question picks.
    The answer is marked user-supplied and raises allegations and findings, but enters no
    frequency or score.
    """
    from grounds_pipeline.audit.dockets.fields import choice
    from grounds_pipeline.audit.dockets.files import find_docket
    from grounds_pipeline.audit.dockets.newmarkets import settled_market
    from grounds_pipeline.core.clock import utc_now
    from grounds_pipeline.core.dates import parse_date
    from grounds_pipeline.core.records.dockets import Family
    from grounds_pipeline.core.records.verdicts import ClaimVerdict
    from grounds_pipeline.core.settings import load_settings
    from grounds_pipeline.stages.context import open_context
    from grounds_pipeline.stages.imports import (
        ImportDetails,
        captures_of,
        import_terms,
        record_imports,
    )
    from grounds_pipeline.stages.saved.uploads import read_upload
    from grounds_pipeline.storage.folder import DataFolder

    settings, now = load_settings(), utc_now()
    docket = find_docket(DataFolder(settings.data).dockets, name)
    if seen and seen.strip().lower() == "today":
        seen = now.date().isoformat()
    sighting = ImportDetails(
        seen=parse_date(seen) if seen else None,
        market=settled_market(market, docket.markets) if market else None,
        question=question,
        engine=engine,
        family=Family(choice(family, Family, "families")),
    )
    images = {str(path): _read(path) for path in screenshots}
    upload = read_upload(
        str(file), _read(file), docket, question=question, seen=sighting.seen, screenshots=images
    )
    for note in upload.notes:
        progress(note)
    captures = captures_of(upload, docket, sighting, now)

    from grounds_pipeline.orchestration.runs import rederive

    with open_context(*import_terms(settings, docket, buy=yes)) as context:
        imported = record_imports(context, docket, upload, captures)
        partitions = sorted({(each.date, each.market) for each in imported})
        rederive(context, partitions)
        ours = {each.observation_id for each in imported}
        verdict_rows = [
            verdict_row
            for date, place in partitions
            for verdict_row in context.store.tables.read(
                ClaimVerdict, date, place, entity=docket.name
            )
            if verdict_row.observation_id in ours
        ]
    rows = [row.model_dump(mode="json", include=set(_COLUMNS)) for row in verdict_rows]
    print_rows(rows, output_format, _SHOWN if output_format == "table" else _COLUMNS)
    for text in dict.fromkeys(row.text for row in verdict_rows if row.adverse and row.about_entity):
        progress(f"Damaging, whatever its verdict, and in `grounds allegations list`: “{text}”")
    _explain(imported, settings, yes)


def _read(file: Path) -> bytes:
    from grounds_pipeline.core.textfiles import MAX_BYTES
    from grounds_pipeline.stages.saved.formats import read_saved

    return sys.stdin.buffer.read(MAX_BYTES + 1) if str(file) == "-" else read_saved(file)


def _explain(imported: "list[Imported]", settings: "Settings", yes: bool) -> None:
    for each in imported:
        done = "Imported" if each.new else "Already in the record:"
        progress(f"{done} observation {each.observation_id} ({each.date}, {each.market}).")
    if any(each.late for each in imported):
        progress(
            "An answer over 48 hours old gets no searches, and today's pages can support its "
            "claims but not count against them. The fact sheet can still refute one."
        )
    elif not (yes and settings.serpapi_api_key):
        progress("With no searches, no defect can be found. They need SERPAPI_API_KEY and --yes.")
    if settings.uses_claude and not yes:
        progress("Claude is the judge, and was not asked. Run it again with --yes.")
