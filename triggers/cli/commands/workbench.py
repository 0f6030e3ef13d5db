"""`triggers workbench`."""

import os
import shutil
import threading
import webbrowser
from contextlib import suppress
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.output import fail, say
from triggers.content.errors import printable

_EXTRA = "starlette", "uvicorn", "nicegui"


def workbench(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A content pack; a sample if left out.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="The port; 0 is any free one.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Write a spell and watch it work, in the browser."""
    if not all(map(find_spec, _EXTRA)):
        fail(
            'The workbench needs the extra "workbench". In a clone: pip install ".[workbench]". '
            'From a git URL: pip install "spell-triggers[workbench] @ git+URL".'
        )
    from triggers.workbench import server

    if folder is not None and not folder.is_dir():
        fail(printable(f"{folder} is not a folder. `triggers init DIR` starts a pack."))
    pack = folder or _sample()
    try:
        listener = server.listen(port)
    except OSError as error:
        fail(f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Give another, or leave --port out.")
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    print(address, flush=True)
    say(printable(f"Serving {pack}. Ctrl-C stops it."), errors=True)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    with suppress(KeyboardInterrupt), listener:
        server.serve(pack, listener)


def _sample() -> Path:
    """The user's own copy of the sample pack, which keeps what is saved in it."""
    copy = Path(typer.get_app_dir("triggers")) / "sample-pack"
    if not copy.exists():
        shutil.copytree(str(files("triggers.workbench") / "sample"), copy, copy_function=shutil.copyfile)
    return copy


def register(app: typer.Typer) -> None:
    app.command()(workbench)
