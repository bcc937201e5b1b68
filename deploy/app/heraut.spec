# For PyInstaller, which gives it Analysis, PYZ, EXE, COLLECT, BUNDLE and SPECPATH.

import sys
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

import heraut_data

here = Path(SPECPATH)
found = Analysis(
    [here / "entry.py"],
    # Games and engines are imported by name.
    hiddenimports=[*collect_submodules("service"), *collect_submodules("parsers"), "logging.config"],
    datas=[
        *(file for name in ("parsers", "service", "templates") for file in collect_data_files(name)),
        # Alembic reads them as files.
        (str(files("service.store") / "migrations"), "service/store/migrations"),
        (heraut_data.__path__[0], "heraut_data"),
        *copy_metadata("heraut-darmes"),
        (here.parents[1] / "LICENSE", "."),
    ],
    excludes=["PIL._avif", "lxml.objectify", "mypy", "psycopg", "readline", "setuptools", "tkinter"],
)
modules = PYZ(found.pure)


def program(name, *, console):
    icon = None if sys.platform == "linux" else here / "icon.png"
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# Only on Linux can one program serve both a double click and a terminal.
programs = (
    [program("heraut", console=True)]
    if sys.platform == "linux"
    else [program("heraut-terminal", console=True), program("Heraut", console=False)]
)
folder = COLLECT(*programs, found.binaries, found.datas, name="Heraut")
if sys.platform == "darwin":
    plist = {"CFBundleExecutable": "Heraut", "LSUIElement": True}
    BUNDLE(folder, name="Heraut.app", icon=here / "icon.png", info_plist=plist)
