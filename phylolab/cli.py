"""The `phylolab` command."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from .core.errors import PhyloError
from .course.copying import copy_lessons, fresh_copy, is_current, lesson, lessons, notebooks

DEFAULT_FOLDER = "~/phylolab-lessons"
FOR_JUPYTER = "Further arguments, such as --no-browser or --port 9000, go to JupyterLab."


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "start")
    for_jupyter: list[str] = []
    if arguments[0] in ("start", "present") and not {"-h", "--help"} & set(arguments):
        # Only the words before any option are ours: in "--port 9000" the number is Jupyter's.
        ours = next((at for at, word in enumerate(arguments) if word.startswith("-")), len(arguments))
        arguments, for_jupyter = arguments[:ours], arguments[ours:]
    options = _parser().parse_args(arguments)
    options.for_jupyter = for_jupyter
    try:
        options.run(options)
    except (PhyloError, OSError) as error:
        sys.exit(f"phylolab: {error}".replace("overwrite=True", "--overwrite"))


def _folder(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="phylolab",
        description="A course on how evolutionary trees are inferred. Alone, it means `phylolab start`.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        added.set_defaults(run=run)
        return added

    start = command("start", _start)
    present = command("present", _present)
    copy = command("copy", _copy)
    fresh = command("fresh", _fresh)
    worksheet = command("worksheet", _worksheet)
    site = command("site", _site)
    refresh = command("refresh", _refresh)

    start.epilog = present.epilog = FOR_JUPYTER
    for each in (present, fresh):
        each.add_argument("lesson", metavar="LESSON", help="a number, such as 07")
    for each in (start, present, fresh):
        _add_optional_folder(each, DEFAULT_FOLDER)
    for each in (copy, site):
        each.add_argument("folder", type=_folder, metavar="DIR")
    _add_worksheet_arguments(worksheet)
    site.add_argument(
        "--pyodide",
        type=_folder,
        metavar="DIR",
        help="a copy of Pyodide to serve, instead of the standard one from its CDN",
    )
    refresh.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="default: ./notebooks, or else this folder"
    )
    return parser


def _add_optional_folder(command: argparse.ArgumentParser, default: str) -> None:
    command.add_argument(
        "folder", nargs="?", type=_folder, default=default, metavar="DIR", help=f"default: {default}"
    )


def _add_worksheet_arguments(command: argparse.ArgumentParser) -> None:
    _add_optional_folder(command, "worksheets")
    command.add_argument(
        "--kinds", nargs="+", metavar="KIND", help="such as upgma fitch; default: one of every kind"
    )
    who = command.add_mutually_exclusive_group()
    who.add_argument(
        "--students", type=int, default=1, metavar="N", help="how many variants; default: 1"
    )
    who.add_argument(
        "--names", type=Path, metavar="FILE", help="a text file, with one student on each line"
    )
    command.add_argument("--seed", type=int, help="default: a random one, which the key records")
    command.add_argument("--overwrite", action="store_true")


def _start(options: argparse.Namespace) -> None:
    """copy the lessons to a folder, and open JupyterLab there"""
    _copy(options)
    _open_jupyterlab(options, f"/lab/tree/{lessons()[0].name}")


def _present(options: argparse.Namespace) -> None:
    """run a lesson, and show it as slides"""
    original = lesson(options.lesson)
    copy_lessons(options.folder)
    if b'"slide_type"' not in (options.folder / original.name).read_bytes():
        raise PhyloError(
            f"Your copy of {original.name} has no slides. Get a new one, and keep yours, with: "
            f'phylolab fresh {original.stem[:2]} "{options.folder}"'
        )
    # The extension knows this workspace by name. It also leaves the lecturer's usual layout alone.
    _open_jupyterlab(options, f"/lab/workspaces/phylolab-slides/tree/{original.name}")


def _open_jupyterlab(options: argparse.Namespace, page: str) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [f"--ServerApp.root_dir={options.folder}", f"--LabApp.default_url={page}", *options.for_jupyter]
    )


def _copy(options: argparse.Namespace) -> None:
    """only copy the lessons; no file is ever overwritten"""
    copied = len(copy_lessons(options.folder))
    kept = len(notebooks()) - copied
    print(
        f"Your lessons are in {options.folder}: {copied} copied, {kept} already there and kept.",
        flush=True,
    )
    if old := [path.name[:2] for path in lessons() if not is_current(path, options.folder)]:
        print(
            f"The text of your {', '.join(old)} differs from this release's. "
            f"For a new copy, run `phylolab fresh {old[0]}`. Yours will be kept.",
            flush=True,
        )


def _fresh(options: argparse.Namespace) -> None:
    """get a clean copy of a lesson, and keep yours under another name"""
    original = lesson(options.lesson)
    kept = fresh_copy(original, options.folder)
    message = f"{options.folder / original.name} is a clean copy."
    if kept:
        message += f" Yours is now {kept.name}."
    print(message)


def _worksheet(options: argparse.Namespace) -> None:
    """write practice problems to print, different for each student, and a separate key"""
    from .drills.worksheet import read_names, write_worksheets

    students = read_names(options.names) if options.names else options.students
    paths = write_worksheets(options.folder, students, options.kinds, options.seed, options.overwrite)
    print(f"Open these in a browser, and print them: {' and '.join(map(str, paths))}")


def _site(options: argparse.Namespace) -> None:
    """build a static site, with the lessons to read and to run in the browser"""
    from .course.site import build_site

    build_site(options.folder, options.pyodide)
    serve = f'python -m http.server -b 127.0.0.1 -d "{options.folder}"'
    print(f"The site is in {options.folder}. To try it: {serve}")


def _refresh(options: argparse.Namespace) -> None:
    """re-run notebooks, and save them with still pictures"""
    from .course.refreshing import refresh

    paths = options.paths or [Path("notebooks") if Path("notebooks").is_dir() else Path()]
    found: list[Path] = []
    for path in paths:
        found += sorted(path.glob("*.ipynb")) if path.is_dir() else [path]
    if not found:
        raise PhyloError(f"There is no notebook in {', '.join(str(path.resolve()) for path in paths)}.")
    for notebook in found:
        refresh(notebook)
        print(f"Refreshed {notebook} ({notebook.stat().st_size / 1000:.0f} kB)", flush=True)
