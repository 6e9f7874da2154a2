"""A client's life after it has been added."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grounds_pipeline.cli.output import progress, say
from grounds_pipeline.core.errors import InputError

if TYPE_CHECKING:
    from grounds_pipeline.stages.context import Context


@click.command()
@click.argument("name")
@click.argument("new_name", metavar="NEW_NAME")
def rename(name: str, new_name: str) -> None:
    """Give a client another name. Its history, decisions, ids and accounts go with it."""
    from grounds_pipeline.stages.clients.renaming import rename_client

    with _opened() as context:
        change = rename_client(context, name, new_name)
        was, docket = change.docket.name, context.dockets.named(change.new_name)
    say(f"{was} is now {docket.name}.")
    if was in docket.aliases:
        progress(f'"{was}" stays as an alias, since past answers use it.')
    if any(was in probe.question.replace(docket.name, "") for probe in docket.probes):
        progress("Some of its own questions spell out the old name, and are asked as they are.")


@click.command()
@click.argument("name")
def remove(name: str) -> None:
    """Stop a client's audits and alerts, and take it out of the queues. Its reports still open."""
    from grounds_pipeline.stages.clients.removal import remove_client

    with _opened() as context:
        docket, path = remove_client(context, name)
    say(f"Removed {docket.name}. Its history is kept, and its docket is {path}.")
    progress("`grounds docket restore` takes it back, and `grounds docket erase` deletes it all.")


@click.command()
@click.argument("name")
def restore(name: str) -> None:
    """Take back a client that was removed. Its audits go on at its cadence."""
    from grounds_pipeline.stages.clients.removal import restore_client

    with _opened() as context:
        docket, path = restore_client(context, name)
    say(f"Restored {docket.name} as {path}.")


@click.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Erase it. This cannot be undone.")
def erase(name: str, yes: bool) -> None:
    """Delete for good everything that belongs to a client alone.

    The record notes that an erasure took place, without the name. If it is cut off, run it again.
    """
    from grounds_pipeline.stages.clients.erasure import erase_client, erasure_of, planned_erasure

    with _opened() as context:
        try:
            entity = planned_erasure(context, name).docket.name
        except InputError:
            if not (done := erasure_of(context.store, name)):
                raise
            say(f"{name} was erased on {done.at:%Y-%m-%d}. The record's reference is {done.key}.")
            return
        if not yes:
            days = len(list(context.store.events.dates("capture", entity=entity)))
            raise InputError(
                f"this deletes {entity} for good: its docket, {days:,} day(s) of answers, and its "
                "pages, findings, decisions, alerts and share links. `grounds docket handover` "
                "keeps a copy. Add --yes to go on."
            )
        erased = erase_client(context, name)
    say(f"Erased {erased.name}: {erased.entries:,} entries of the record, and its tables.")
    say(f"The record's reference is {erased.erasure_id}.")
    progress("What other clients use is kept. Backups, exports and sent mail are yours to delete.")
    for path in erased.left:
        progress(f"warning: {path} still names it. Grounds did not write that, and has left it.")


@click.command()
@click.argument("name")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip file to write. Default: NAME-handover.zip.",
)
@click.option("--force", is_flag=True, help="Replace a file of the same name.")
def handover(name: str, out: Path | None, force: bool) -> None:
    """Write a client's docket, answers, pages and decisions to a file, without your costs.

    `grounds docket load` takes it into another data folder.
    """
    from grounds_pipeline.audit.dockets.files import find_client
    from grounds_pipeline.core.text.folding import slug
    from grounds_pipeline.reports.output import delivering
    from grounds_pipeline.stages.clients.handover import write_handover

    with _opened() as context:
        folder = context.store.folder
        docket = find_client(folder.dockets, name)
        out = out or Path(f"{slug(docket.name)[:50]}-handover.zip")
        with delivering(folder, out.parent, [out.name], force=force) as scratch:
            manifest = write_handover(context, docket, scratch / out.name)
    say(f"Wrote {out}. Answers: {manifest.answers:,}.")
    progress("It holds your reviewers' names and reasons, and no costs, caps or recipients.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def load(file: Path) -> None:
    """Take in a client from a handover FILE. It spends nothing. If it is cut off, run it again."""
    from grounds_pipeline.stages.clients.loading import load_handover

    with _opened() as context:
        manifest = load_handover(context, file)
    say(f"Loaded {manifest.name}. Answers: {manifest.answers:,}.")
    progress(
        "It is audited only when you ask. `grounds plan` gives its price, and its docket takes "
        "your cadence, caps and recipients."
    )


def _opened() -> AbstractContextManager["Context"]:
    from grounds_pipeline.core.settings import load_settings
    from grounds_pipeline.stages.context import open_context

    return open_context(load_settings())
