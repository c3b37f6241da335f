import os

from playwright.sync_api import expect

import phylolab as pl
from tests.browser.lab import PATIENCE
from tests.study.downloads import FASTA, HEADERS

expect.set_options(timeout=PATIENCE / 3)


def test_an_uploaded_download_ends_as_a_rooted_tree_with_support(lab, browser, tmp_path):
    names = ["load", "look", "build", "compare", "export"]
    calls = ", ".join(f"pl.workbench.{name}(study)" for name in names)
    page = lab.run_cells(
        browser, "own.ipynb", f"import phylolab as pl\nstudy = pl.Study()\ndisplay({calls})"
    )
    load, look, build, compare, export = (page.locator(".pl-form").nth(i) for i in range(5))

    def press(panel, label, then):
        panel.get_by_role("button", name=label, exact=True).click()
        expect(panel).to_contain_text(then)
        expect(panel).to_have_attribute("aria-busy", "false")

    with (tmp_path / "genome.fasta").open("wb") as file:
        file.truncate(11_000_000)
    load.get_by_label("Upload a file").set_input_files(tmp_path / "genome.fasta")
    expect(load.get_by_role("alert")).to_contain_text("over 8 MB")
    (tmp_path / "sequence.fasta").write_bytes(FASTA.encode())
    load.get_by_label("Upload a file").set_input_files(tmp_path / "sequence.fasta")
    expect(load).to_contain_text("7 unaligned DNA sequences")
    expect(look).to_contain_text(HEADERS[0])  # whose <b> must stay text
    press(build, "Build", "not aligned yet")
    press(look, "Align", "reverse-complemented")
    press(look, "Shorten the names", "study.shorten_names()")
    build.get_by_label("Model").select_option("K80")
    press(build, "Fit the model", "The model is K80")

    build.get_by_label("Method").select_option("Bayesian")
    build.get_by_label("Bayesian iterations").fill("50000000")
    build.get_by_role("button", name="Build").click()
    expect(build).to_contain_text("Metropolis: 0%")
    press(build, "Stop", "Stopped")

    build.get_by_label("Method").select_option("NJ")
    press(build, "Build", "K80 distances")
    press(build, "Add bootstrap support", "bootstrap, 100 replicates")
    compare.get_by_label("Lemur catta").check()
    press(compare, "Root on the ticked taxa", "study.root(['Lemur catta'])")
    press(compare, "Root at the midpoint", "study.root()")
    expect(compare.get_by_label("Lemur catta")).not_to_be_checked()
    press(look, "Undo", "study.shorten_names()")
    expect(compare.get_by_label("Lemur catta")).to_be_checked()

    menu = export.get_by_role("combobox")
    expect(menu).to_have_value("NJ")
    build.get_by_label("Method").select_option("likelihood")
    press(build, "Build", "log-likelihood")
    expect(export.get_by_alt_text("The likelihood tree")).to_be_visible()
    expect(menu).to_have_value("likelihood")
    menu.press("ArrowUp")
    expect(export.get_by_alt_text("The NJ tree")).to_be_visible()
    expect(menu).to_be_focused()
    assert export.locator(".pl-figure").evaluate("(box) => box.scrollHeight <= box.clientHeight")
    export.get_by_label("Name for the files").clear()
    export.get_by_label("Name for the files").press_sequentially(
        "xdd"
    )  # JupyterLab's keys for cutting a cell
    press(export, "Export", "Wrote xdd.nwk")
    press(export, "Export", "already exist")

    tree = pl.read_tree(lab.folder / "xdd.nwk")
    assert frozenset(HEADERS[:-1]) in pl.clades(tree)
    assert tree.support[tree.ancestor(*HEADERS[:3])] > 0.9
    assert all(os.path.getsize(lab.folder / f"xdd.{kind}") > 5000 for kind in ("svg", "pdf", "png"))
