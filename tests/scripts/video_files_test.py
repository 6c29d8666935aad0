# SPDX-License-Identifier: LGPL-2.1-or-later
"""Videos as cameras and editors save them, through a chain that changes nothing."""

import os
import pty
import struct
import subprocess

import judges
import numpy as np
from demo_case import DEMO, DemoCase
from judges import SCENE, TONE
from script_case import ROOT

NEUTRAL = ("--chain", "cublur sigma=0")


class VideoFiles(DemoCase):
    def make(self, name, options):
        return judges.make(self.directory / name, options)

    def copy_of(self, source, name="out.mp4", warning=""):
        run = self.demo(*NEUTRAL, source, name)
        self.assert_succeeded(run)
        self.assertIn(warning, run.stderr) if warning else self.assertEqual(run.stderr, "")
        return self.directory / name

    def assert_looks_the_same(self, result, source, pixels="rgb24", most=3):
        difference = judges.samples(result, pixels) - judges.samples(source, pixels)
        self.assertLess(np.abs(difference).mean(), most)
        self.assertLess(abs(difference.mean()), most / 6)

    def test_every_orientation(self):
        source = self.make("in.mp4", f"{SCENE} -frames:v 2 -pix_fmt yuv420p")
        head, marker, track = source.read_bytes().rpartition(b"tkhd")
        unturned = struct.pack(">5i", 1 << 16, 0, 0, 0, 1 << 16)
        for a, b, c, d in [
            (0, 1, -1, 0),
            (-1, 0, 0, -1),
            (0, -1, 1, 0),
            (-1, 0, 0, 1),
            (1, 0, 0, -1),
            (0, 1, 1, 0),
            (0, -1, -1, 0),
        ]:
            with self.subTest((a, b, c, d)):
                matrix = struct.pack(">5i", a << 16, b << 16, 0, c << 16, d << 16)
                source.write_bytes(head + marker + track.replace(unturned, matrix, 1))
                self.assert_looks_the_same(self.copy_of(source), source)

    def test_full_range(self):
        dark = "-f lavfi -i color=0x141414:size=64x48:duration=0.2 -pix_fmt yuvj420p"
        for name, tags in (
            ("in.mp4", ""),
            ("in.mkv", ""),
            ("in.mov", ""),
            ("709.mov", "-colorspace bt709 -color_trc bt709 -color_primaries bt709"),
        ):
            with self.subTest(name):
                self.assertEqual(
                    set(judges.samples(self.copy_of(self.make(name, f"{dark} {tags}")))), {20}
                )
        self.assertLessEqual(set(judges.samples(self.copy_of("in.mp4", "out.webm"))), {19, 20, 21})

    def test_gray_and_rgb(self):
        # videoconvert makes YUV from RGB to within one code value, which is two of blue.
        for pixels, warning, most in (("gray", "", 3), ("gray16le", "16", 3), ("bgr0", "bgr0", 12)):
            with self.subTest(pixels):
                source = self.make(
                    "in.mkv",
                    "-f lavfi -i gradients=size=128x96:duration=0.2:seed=1"
                    f":c0=0x101820:c1=0xF0D0B0 -pix_fmt {pixels} -c:v ffv1",
                )
                self.assert_looks_the_same(self.copy_of(source, warning=warning), source, most=most)

    def test_hdr_keeps_its_depth_and_tags(self):
        for transfer, name in (
            ("smpte2084", "out.mp4"),
            ("arib-std-b67", "out.mkv"),
            ("smpte2084", "out.webm"),
        ):
            with self.subTest(name):
                source = self.make(
                    "in.mp4",
                    f"{SCENE} -pix_fmt yuv420p10le -color_trc {transfer}"
                    " -color_primaries bt2020 -colorspace bt2020nc",
                )
                result = self.copy_of(source, name)
                video = judges.describe(result)["streams"][0]
                self.assertEqual(
                    [
                        video[key]
                        for key in ("pix_fmt", "color_transfer", "color_primaries", "color_space")
                    ],
                    ["yuv420p10le", transfer, "bt2020", "bt2020nc"],
                )
                self.assert_looks_the_same(result, source, "yuv420p10le", most=12)

    def test_uneven_timing(self):
        for name in ("in.mp4", "in.mkv"):
            with self.subTest(name):
                source = self.make(
                    name,
                    "-f lavfi -i testsrc2=size=64x48 -frames:v 30 -vsync vfr"
                    " -vf setpts=(N+N*N/20)/25/TB -enc_time_base 1/1000",
                )
                result = self.copy_of(source)
                np.testing.assert_allclose(
                    judges.frame_times(result), judges.frame_times(source), atol=0.002
                )
                before, after = (
                    float(judges.describe(file)["format"]["duration"]) for file in (source, result)
                )
                self.assertAlmostEqual(after, before, delta=0.005)

    def test_a_y4m_of_ten_bits(self):
        source = self.make("in.y4m", f"{SCENE} -pix_fmt yuv420p10le -strict -1")
        result = self.copy_of(source)
        self.assertEqual(judges.describe(result)["streams"][0]["pix_fmt"], "yuv420p10le")
        self.assert_looks_the_same(result, source, "yuv420p10le", most=12)

    def test_an_animated_gif(self):
        source = self.make("in.gif", SCENE)
        self.assertEqual(
            judges.frame_times(self.copy_of(source, warning="4:2:0")), judges.frame_times(source)
        )

    def test_fields_keep_their_order(self):
        for order, top_first in (("tff", 1), ("bff", 0)):
            source = self.make("in.ts", f"{SCENE} -vf setfield={order} -flags +ildct+ilme")
            frames = judges.describe(self.copy_of(source))["frames"]
            self.assertEqual({frame["top_field_first"] for frame in frames}, {top_first})

    def test_an_animated_png_becomes_a_video_or_is_refused(self):
        source = self.make("in.png", f"{SCENE} -f apng")
        self.assertEqual(len(judges.frame_times(self.copy_of(source, warning="4:2:0"))), 25)
        self.assert_failed(self.demo(source, "out.png"), "animated PNG")

    def test_audio_is_copied_and_stays_in_step(self):
        source = self.make(
            "in.mp4", f"-itsoffset 0.4 {SCENE} {TONE} -vsync vfr -metadata:s:a language=deu"
        )
        result = self.copy_of(source)
        before, after = (
            judges.ffmpeg("", "-i", file, "-f", "s16le", "-") for file in (source, result)
        )
        self.assertEqual(after, before)
        self.assertEqual(judges.describe(result)["streams"][1]["tags"]["language"], "deu")
        np.testing.assert_allclose(
            judges.frame_times(result), judges.frame_times(source), atol=0.002
        )

    def test_audio_that_the_container_lacks_is_encoded(self):
        result = self.copy_of(self.make("in.mov", f"{SCENE} {TONE} -c:a pcm_s16le"))
        self.assertEqual(judges.describe(result)["streams"][1]["codec_name"], "aac")

    def test_metadata_by_the_demo_and_by_a_recipe(self):
        tags = {
            "creation_time": "2020-01-02T03:04:05.000000Z",
            "copyright": "Nobody",
            "location": "+48.5000+002.2500/",
        }
        for extra, flags in (
            ({}, ""),
            ({"com.apple.quicktime.model": "Phone"}, "-movflags use_metadata_tags"),
        ):
            wanted = tags | extra
            options = " ".join(f"-metadata {key}={value}" for key, value in wanted.items())
            source = self.make("in.mp4", f"{SCENE} {options} {flags}")
            self.assert_succeeded(self.execute(ROOT / "pipelines/clean-edges", source, "edges.mp4"))
            for result in (self.copy_of(source), self.directory / "edges.mp4"):
                self.assertLessEqual(
                    wanted.items(), judges.describe(result)["format"]["tags"].items()
                )
                result.unlink()

    def test_a_video_that_is_cut_short_is_told_of_with_the_count(self):
        for name in ("in.mkv", "in.avi", "in.flv"):
            with self.subTest(name):
                source = self.make(name, "-f lavfi -i testsrc2=size=128x96:rate=30:duration=3")
                os.truncate(source, source.stat().st_size // 2)
                run = self.demo(*NEUTRAL, name, "out.mp4")
                self.assert_succeeded(run)
                frames = len(judges.frame_times(self.directory / "out.mp4"))
                self.assertRegex(
                    run.stderr, f"{name} is cut short.* gave {frames} frames, of about 90"
                )

    def test_what_cannot_be_kept_is_named(self):
        (self.directory / "a.srt").write_text("1\n00:00:00,000 --> 00:00:01,000\nHello\n")
        self.copy_of(self.make("in.mkv", f"{SCENE} -i {self.directory}/a.srt"), warning="subtitle")
        self.copy_of(self.make("in.mkv", f"{SCENE} -pix_fmt yuv444p"), warning="yuv444p")
        self.copy_of(
            self.make("in.mkv", f"{SCENE} -s 65x49 -c:v ffv1"), warning="65x49 becomes 64x48"
        )

    def test_a_terminal_gets_the_progress_and_the_time_left(self):
        source = self.make("in.mp4", SCENE)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run(
            [*DEMO, source],
            cwd=self.directory,
            stdout=subprocess.DEVNULL,
            stderr=terminal,
            check=True,
        )
        self.assertRegex(os.read(screen, 65536).decode(), r"frame \d+ of 25, \d+%, 0:\d\d left")
