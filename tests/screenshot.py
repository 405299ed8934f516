"""Remake docs/page.png from the example: `python tests/screenshot.py`. Needs Playwright and Chromium."""

from browser import chromium
from support import EXAMPLE, ROOT, run

if __name__ == "__main__":
    # Run from beside the folder, so that the sources have short names.
    result = run("summarize", EXAMPLE.name, "--format", "html", cwd=EXAMPLE.parent)
    if result.returncode:
        raise SystemExit(result.stderr)
    with chromium() as browser:
        page = browser.new_page(
            viewport={"width": 1360, "height": 960}, device_scale_factor=1.5, offline=True
        )
        page.set_content(result.stdout)
        page.wait_for_selector(".sentence[aria-current]")
        page.screenshot(path=ROOT / "docs" / "page.png")
