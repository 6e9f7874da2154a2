import click

from grounds_pipeline.cli.output import progress


@click.command("ui")
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
def command(port: int) -> None:
    """Start Dagster's UI, and the daemon that runs schedules and sensors.

    The UI has no login, so it listens on this machine only.
    """
    from grounds_pipeline.orchestration.processes import become_dagster
    from grounds_pipeline.settings import load_settings

    progress(f"Dagster will be at http://127.0.0.1:{port}")
    become_dagster(load_settings(), "dagster", "dev", "--host", "127.0.0.1", "--port", str(port))
