"""Dagster's own programs, started on this data folder."""

import os
import sys
from pathlib import Path
from typing import NoReturn

import yaml

from grounds_pipeline.orchestration.instance import open_instance, prepare_home
from grounds_pipeline.settings import Settings
from grounds_pipeline.store.atomic import write_atomically

WORKSPACE = {
    "load_from": [
        {
            "python_module": {
                "module_name": "grounds_pipeline.definitions",
                "location_name": "grounds",
            }
        }
    ]
}


def become_dagster(settings: Settings, module: str, *arguments: str) -> NoReturn:
    """Replace this process, so that signals go straight to Dagster."""
    with open_instance(settings):
        home = prepare_home(settings)
    workspace = home / "workspace.yaml"
    write_atomically(workspace, yaml.safe_dump(WORKSPACE).encode())
    environment = os.environ | {
        "DAGSTER_HOME": str(home),
        "GROUNDS_DATA": str(home.parent),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}",
    }
    command = [sys.executable, "-m", module, *arguments, "--workspace", str(workspace)]
    os.execve(sys.executable, command, environment)
