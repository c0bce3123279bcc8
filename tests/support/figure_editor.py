"""The figure editor's page, as a user works it."""

import re
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

TO_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".board").getScreenCTM());
    return [point.x, point.y];
}"""


class Editor:
    """Points are the board's: px of the figure from its hip, with y down."""

    def __init__(self, page):
        self.page = page
        page.goto("/figure")
        expect(page.get_by_label("Name")).to_have_value("hat")

    def press(self, name):
        self.page.get_by_role("button", name=re.compile(rf"^{name}\b")).first.click()

    def click(self, *points):
        for point in points:
            self.page.mouse.click(*self.page.evaluate(TO_SCREEN, point))

    def drag(self, start, *rest):
        self.page.mouse.move(*self.page.evaluate(TO_SCREEN, list(start)))
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*self.page.evaluate(TO_SCREEN, list(point)))
        self.page.mouse.up()

    def open(self, name, data):
        with self.page.expect_file_chooser() as choosing:
            self.press("Open")
        choosing.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def save(self):
        with self.page.expect_download() as saving:
            self.page.keyboard.press("Control+s")
        return Path(saving.value.path()).read_bytes()

    def handle(self, selector):
        return np.array([float(self.page.locator(selector).last.get_attribute(name)) for name in ("cx", "cy")])

    def shown(self, bone):
        path = self.page.locator(f".part[data-bone={bone}] path").first.get_attribute("d")
        return np.array(re.findall(r"-?[\d.]+", path), float).reshape(-1, 2)
