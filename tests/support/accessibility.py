"""Checking a page with axe, at several sizes."""

from tests.support.browser import LAPTOP
from tests.support.server import ROOT
from tests.support.waiting import eventually

AXE = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
ZOOMED = {"width": 640, "height": 400}  # A laptop at 200%.
NARROWEST = {"width": 320, "height": 560}
REFITTED = """[...document.querySelectorAll("[style*='--fit']")]
  .every((box) => box.scrollHeight <= box.clientHeight + 1 || box.classList.contains("scrolls"))"""
VIOLATIONS = """async () => {
  const options = { rules: { "target-size": { enabled: true } }, iframes: false, resultTypes: ["violations"] };
  return (await axe.run(options)).violations.map(({ id, nodes }) => [id, nodes[0].html]);
}"""


def audit(page, sizes=(LAPTOP, NARROWEST, ZOOMED)):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    for size in sizes:
        page.set_viewport_size(size)
        eventually(lambda: page.evaluate(REFITTED))
        found = page.evaluate(VIOLATIONS)
        assert found == [], (page.url, size)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (page.url, size)
    page.set_viewport_size(sizes[0])
