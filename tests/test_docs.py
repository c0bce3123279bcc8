"""The docs keep up with the product."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from stickstage.library import catalog

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_each_gesture_is_listed_once_and_says_what_no_other_does():
    summaries = catalog.gesture_summaries()
    assert sorted(name for family in catalog.gesture_families().values() for name in family) == sorted(summaries)
    assert len(set(summaries.values())) == len(summaries)


@pytest.mark.parametrize("script", ["reference.py", "gallery.py"])
def test_the_generated_tables_are_current(script):
    done = subprocess.run([sys.executable, ROOT / "scripts" / script, "--check"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
