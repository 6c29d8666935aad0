# SPDX-License-Identifier: LGPL-2.1-or-later
"""The manual is true of the built plugin, and scripts/manual notices when it is not."""

import re
import sys

import media
from script_case import ROOT, Run, ScriptCase

MANUAL = (sys.executable, ROOT / "scripts/lib/run_manual.py")
BLUR_TABLE = "<!-- properties of cublur -->\n<!-- end -->\n"


def anchors_in(page: str) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Manual(ScriptCase):
    def test_tables_are_fresh_and_launch_lines_run(self) -> None:
        self.assert_succeeded(self.execute(*MANUAL, "--check"))

    def test_every_element_has_a_page_with_a_picture_a_line_and_a_table(self) -> None:
        listing = self.execute("gst-inspect-1.0", "cufilters").stdout
        elements = re.findall(r"^  (\w+): ", listing, re.MULTILINE)
        self.assertIn("cumedian", elements)
        for element in elements:
            with self.subTest(element):
                page = (ROOT / f"docs/elements/{element}.md").read_text(encoding="utf-8")
                self.assertIn(f"(../pictures/{element}.jpg)", page)
                self.assertRegex(page, f"gst-launch-1.0 .* ! {element} ")
                self.assertRegex(page, f"(?s)<!-- properties of {element} -->.*<!-- end -->")

    def test_every_link_leads_to_a_page_and_a_heading(self) -> None:
        for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("pipelines/*.md")]:
            text = page.read_text(encoding="utf-8")
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
                with self.subTest(f"{page}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_in(target.read_text(encoding="utf-8")))


class Script(ScriptCase):
    def run_on(self, text: str, *options: str) -> Run:
        (self.directory / "page.md").write_text(text, encoding="utf-8")
        return self.execute(*MANUAL, *options, "page.md")

    def updated(self, text: str) -> str:
        self.assert_succeeded(self.run_on(text))
        return (self.directory / "page.md").read_text(encoding="utf-8")

    def test_a_table_passes_until_it_differs_from_the_plugin(self) -> None:
        page = self.updated(BLUR_TABLE)
        self.assertIn("| `sigma` | 0 to 256 | 1.5 |", page)
        self.assert_succeeded(self.run_on(page, "--check"))
        self.assert_failed(self.run_on(page.replace("| 1.5 |", "| 2 |"), "--check"), "is stale")

    def test_a_shared_property_is_repeated_only_where_it_differs(self) -> None:
        shared = "# Shared\n<!-- properties of cublur: luma-only border -->\n<!-- end -->\n"
        page = self.updated(shared + BLUR_TABLE + BLUR_TABLE.replace("cublur", "cusharpen"))
        self.assertEqual((page.count("| `border` |"), page.count("| `luma-only` |")), (1, 2))

    def test_each_stale_line_is_named(self) -> None:
        stale = {
            "    gst-launch-1.0 v4l2src \\\n        ! cugone ! autovideosink": "! cugone !",
            "    cublur size=3    # no such property": "cublur size=3",
            "Out of range: `cumedian\nradius=128`.": "cumedian radius=128",
            "| `cusobel gradient=z` |": "cusobel gradient=z",
            '```sh\ncuconvolve kernel="1 2"\n```': 'kernel="1 2"',
            "`cugray ! video/x-raw,format=IYU1`": "format=IYU1",
        }
        run = self.run_on("\n\n".join(stale), "--check")
        for line in stale.values():
            with self.subTest(line):
                self.assertRegex(run.stderr, f"does not run: .*{line}")
        self.assertEqual(run.returncode, 1)

    def test_a_line_needs_no_file_screen_or_gpu(self) -> None:
        line = (
            "    A=b gst-launch-1.0 -m filesrc location=absent ! decodebin ! cudaupload"
            " ! 'video/x-raw(memory:CUDAMemory)' ! cublur backend=cuda ! glimagesink | grep x"
        )
        self.assert_succeeded(self.run_on(line, "--check"))

    def test_a_picture_shows_the_line_below_it(self) -> None:
        page = "![Gray](pictures/gray.jpg)\n\n    cugray ! videoconvert\n"
        self.assert_failed(self.run_on(page, "--check"), "pictures/gray.jpg is missing")
        self.updated(page)
        picture = self.directory / "pictures/gray.jpg"
        width, _ = media.inspect(picture).size
        top_row = media.rgb_frames(picture)[:3 * width]
        before, after = top_row[:3], top_row[-3:]
        self.assertGreater(max(before) - min(before), 50)
        self.assertLess(max(after) - min(after), 10)
