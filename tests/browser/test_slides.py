"""Every lesson's slides, paged through as a lecturer would."""

import os
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from phylolab.course.copying import lessons
from tests.browser.lab import (
    COMMAND,
    LABEL_FAULTS,
    PATIENCE,
    command,
    nudge,
    outputs_of,
    run_all,
    started,
)

expect.set_options(timeout=PATIENCE / 6)

OVERFLOWS = Path(__file__).with_name("overflows.js").read_text(encoding="utf-8")
ACTIVE = "jupyterapp.shell.currentWidget.content.activeCellIndex"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with started(tmp_path_factory.mktemp("home"), [COMMAND, "present", "0"]) as lab:
        yield lab


def is_live(lesson):
    """The others show their stored pictures, and test_access.py puts each explorer on a slide."""
    return lesson.name[:2] in ("00", "07") or bool(os.environ.get("PHYLOLAB_EVERY_LESSON"))


def presented(lab, browser, lesson):
    page = lab.new_page(browser)
    page.goto(lab.url.replace(lessons()[0].name, lesson.name) + "&reset")
    page.wait_for_selector(".pl-slides[data-ran]", state="attached")
    return page


def presented_again(lab, browser, lesson):
    """Use the command's link for the first lesson, and then the deck's own button in the same page."""
    if not lab.page:
        lab.page = presented(lab, browser, lessons()[0])
        if lesson == lessons()[0]:
            return lab.page
    command(lab.page, "deck:stop")
    page = lab.switch(browser, lesson.name)
    if is_live(lesson):
        run_all(page)
    page.evaluate(f"{ACTIVE} = 0")
    command(page, "deck:start")
    page.wait_for_selector(".pl-slides", state="attached")
    return page


def slides(page, lesson):
    """Press a clicker's key through the lesson, and yield once each slide is complete."""
    kinds = [cell.metadata.slideshow.slide_type for cell in nbformat.read(lesson, 4).cells]
    shown = [at for at, kind in enumerate(kinds) if kind != "skip"]
    for at, following in zip(shown, [*shown[1:], None], strict=True):
        page.wait_for_function(f"{ACTIVE} === {at}")
        if following is None or kinds[following] == "slide":
            yield at
        page.keyboard.press("PageDown")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_slide_fits_and_each_explorer_answers(lab, browser, lesson):
    page = presented_again(lab, browser, lesson)
    assert [
        out for out in outputs_of(page) if out["output_type"] == "error" or out.get("name") == "stderr"
    ] == []
    faults, tried = [], 0
    for at in slides(page, lesson):
        faults += [f"cell {at}: {fault}" for fault in page.evaluate(OVERFLOWS)]
        explorer = page.locator(".jp-deck-mod-onscreen .phylolab:not(.pl-form)")
        if explorer.count():
            assert explorer.bounding_box()["width"] > 1150 and explorer.bounding_box()["height"] > 700
            tried += explorer.locator("input[type=range]:visible").count() and nudge(explorer)
            faults += explorer.evaluate(LABEL_FAULTS)
    assert faults == []
    assert bool(tried) == is_live(lesson)
    assert page.locator("mjx-merror, [data-mjx-error]").count() == 0


def test_the_keys_the_measurement_and_coming_back_to_study(lab, browser):
    if lab.page:
        lab.page.context.close()
    page = presented(lab, browser, lessons()[0])
    assert page.evaluate(OVERFLOWS) == []
    page.locator(".jp-deck-mod-onscreen p").evaluate("(p) => p.append('word '.repeat(400))")
    assert page.evaluate(OVERFLOWS) != []
    count = page.locator(".jp-Cell").count()
    for key in ("ArrowRight", "x", "d", "d"):
        page.keyboard.press(key)
    code = page.locator(".jp-deck-mod-onscreen .cm-editor")
    expect(code).to_be_hidden()
    page.keyboard.press("c")
    expect(code).to_contain_text("pl.datasets.load")
    expect(code).to_be_visible()
    assert page.locator(".jp-Cell").count() == count
    page.close()
    page = lab.open(browser, lessons()[1].name)
    expect(page.get_by_role("menuitem", name="Kernel")).to_be_visible()
    expect(page.locator("p", has_text="You need only")).to_be_visible()
