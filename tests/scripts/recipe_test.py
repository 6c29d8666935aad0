# SPDX-License-Identifier: LGPL-2.1-or-later
"""The recipes in pipelines/, but for those that have a file of tests to themselves."""

import os
import random
import signal
import struct
import subprocess
import time
from pathlib import Path

import judges
import media
from media import MAIN_CHAIN, luma
from script_case import ROOT, TIMEOUT_SECONDS, ScriptCase

RECIPES = ROOT / "pipelines"

# OpenGL without a display.
os.environ.setdefault("GST_GL_PLATFORM", "egl")
os.environ.setdefault("GST_GL_WINDOW", "egl-device")


def has_element(name: str) -> bool:
    return subprocess.run(["gst-inspect-1.0", "--exists", name], check=False).returncode == 0


def has_opengl() -> bool:
    return b"memory:GLMemory" in subprocess.check_output(["gst-inspect-1.0", "culaplacian"])


class EveryVideoRecipe(ScriptCase):
    NAMES = ("clean-edges", "denoise-recording", "gl-laplacian")

    def test_input_is_never_overwritten(self) -> None:
        source = media.make_video(self.directory / "in.mp4")
        original = source.read_bytes()
        for name in self.NAMES:
            with self.subTest(name):
                self.assert_failed(self.execute(RECIPES / name, source, source), "cannot overwrite")
                self.assertEqual(source.read_bytes(), original)

    def test_unreadable_input_leaves_no_output(self) -> None:
        (self.directory / "in.mp4").write_text("This is not a video.\n")
        for name in self.NAMES:
            with self.subTest(name):
                self.assert_failed(self.execute(RECIPES / name, "in.mp4", "out.mp4"), "ERROR")
                self.assert_files("in.mp4")

    def test_an_empty_input_ends_in_an_error(self) -> None:
        (self.directory / "in.mp4").touch()
        for name in self.NAMES:
            with self.subTest(name):
                self.assert_failed(self.execute(RECIPES / name, "in.mp4", "out.mp4"), "in.mp4")
                self.assert_files("in.mp4")

    def test_a_pipe_is_read_whole_or_refused(self) -> None:
        frames = media.video_source(30, 320, 240).replace("src", "src pattern=snow")
        media.make(self.directory / "in.ts", f"{frames} ! {media.H264} key-int-max=5 ! mpegtsmux")
        for name in self.NAMES:
            with self.subTest(name):
                output = self.directory / f"{name}.mp4"
                line = 'cat in.ts | "$0" /dev/stdin "$1"'
                run = self.execute("bash", "-c", line, RECIPES / name, output)
                if name != "gl-laplacian" or has_opengl():
                    self.assert_succeeded(run)
                    self.assertEqual(media.inspect(output).frames, 30)

    def test_piped_audio_is_named(self) -> None:
        media.make(self.directory / "in.wav", f"{media.audio_source(1)} ! wavenc")
        line = 'cat in.wav | "$0" /dev/stdin out.mp4'
        self.assert_failed(self.execute("bash", "-c", line, RECIPES / "clean-edges"), "no video")
        self.assert_files("in.wav")

    def test_a_full_disk_leaves_no_output(self) -> None:
        media.make_video(self.directory / "in.mp4", seconds=4, audio_tracks=1)
        for limit in (1000, 20000):
            run = self.execute(
                "prlimit", f"--fsize={limit}", RECIPES / "clean-edges", "in.mp4", "o"
            )
            self.assert_failed(run, "ERROR: cannot")
            self.assert_files("in.mp4")

    def test_a_named_pipe_is_read_after_its_writer_has_gone(self) -> None:
        media.make(self.directory / "in.ts", f"{media.video_source(3, 64, 48)} ! {media.H264} "
                   "! mpegtsmux")
        line = 'mkfifo "$1"; cat in.ts >"$1" & exec "$0" "$1" "$1.mp4"'
        for name in ("clean-edges", "gl-laplacian") if has_opengl() else ("clean-edges",):
            with self.subTest(name):
                self.assert_succeeded(self.execute("bash", "-c", line, RECIPES / name, name))
                self.assertEqual(media.inspect(self.directory / f"{name}.mp4").frames, 3)

    def test_a_missing_argument_brings_the_usage(self) -> None:
        for name in self.NAMES:
            with self.subTest(name):
                run = self.execute(RECIPES / name, "in.mp4")
                self.assertEqual(run.returncode, 2)
                self.assertIn(f"Usage: pipelines/{name}", run.stdout)


class Signals(ScriptCase):
    def start(self, name, source):
        """Returns once its draft exists. Only the script's own process will get a signal."""
        recipe = subprocess.Popen(
            ["env", "--default-signal", "prlimit", "--core=0", RECIPES / name, source, "out.mp4"],
            cwd=self.directory,
            stdin=subprocess.PIPE,
        )
        self.addCleanup(recipe.communicate)
        self.addCleanup(recipe.kill)
        while recipe.poll() is None and not list(self.directory.glob(".*.part")):
            time.sleep(0.01)
        return recipe

    def test_work_on_a_file_is_abandoned(self) -> None:
        frames = media.video_source(300, 640, 480)
        media.make(self.directory / "in.ts", f"{frames} ! {media.H264} ! mpegtsmux")
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            with self.subTest(ending.name):
                recipe = self.start("denoise-recording", "in.ts")
                recipe.send_signal(ending)
                self.assertEqual(recipe.wait(TIMEOUT_SECONDS), -ending)
                self.assert_files("in.ts")

    def test_ctrl_c_before_the_first_frame_leaves_no_file(self) -> None:
        recipe = self.start("clean-edges", "/dev/stdin")
        time.sleep(0.5)
        recipe.send_signal(signal.SIGINT)
        self.assertEqual(recipe.wait(TIMEOUT_SECONDS), -signal.SIGINT)
        self.assert_files()

    def test_ctrl_c_ends_a_live_recording_properly(self) -> None:
        frames = media.video_source(100, 320, 240).replace("src", "src pattern=snow")
        stream = media.make(self.directory / "in.mkv", f"{frames} ! matroskamux").read_bytes()
        recipe = self.start("clean-edges", "/dev/stdin")
        recipe.stdin.write(stream[:-200_000])  # it returns when all but a little has been read
        recipe.send_signal(signal.SIGINT)
        self.assertEqual(recipe.wait(TIMEOUT_SECONDS), 0)
        self.assertGreater(media.inspect(self.directory / "out.mp4").frames, 20)


class CleanEdges(ScriptCase):
    RECIPE = RECIPES / "clean-edges"

    def test_every_frame_goes_through_the_main_chain(self) -> None:
        source = media.make_video(self.directory / "a \"b\" ! c.mp4", audio_tracks=1)
        self.assert_succeeded(self.execute(self.RECIPE, source, "d 'e'.mp4"))
        result = media.rgb_frames(self.directory / "d 'e'.mp4")
        self.assertLess(media.mean_difference(result, media.rgb_frames(source, MAIN_CHAIN)), 5)

    def test_odd_size(self) -> None:
        options = f"{judges.SCENE} -frames:v 5 -s 65x49 -c:v ffv1"
        source = judges.make(self.directory / "in.mkv", options)
        self.assert_succeeded(self.execute(self.RECIPE, source, "out.mp4"))
        self.assertEqual(media.inspect(self.directory / "out.mp4").frames, 5)


class DenoiseRecording(ScriptCase):
    def denoise(self, source: Path) -> Path:
        self.assert_succeeded(self.execute(RECIPES / "denoise-recording", source, "d 'e'.mp4"))
        return self.directory / "d 'e'.mp4"

    def test_a_silent_recording_loses_its_noise_and_keeps_its_thin_lines(self) -> None:
        chance = random.Random(1)
        clean = [160 if index % 16 == 0 else 100 for index in range(64 * 48)]
        raw = self.directory / "in.raw"
        raw.write_bytes(b"".join(
            bytes(round(chance.gauss(value, 8)) for value in clean) + bytes([128]) * (64 * 48 // 2)
            for _ in range(8)))
        frames = f"filesrc location={raw} ! rawvideoparse width=64 height=48"
        source = media.make(self.directory / "in.mkv", f"{frames} ! matroskamux")
        after = media.decode(self.denoise(source), "video/x-raw,format=I420")
        self.assertEqual(len(after), raw.stat().st_size)
        last_luma = after[-64 * 48 * 3 // 2:][:64 * 48]
        self.assertLess(media.mean_difference(last_luma, bytes(clean)), 2)

    def test_every_audio_track_is_kept(self) -> None:
        result = self.denoise(media.make_video(self.directory / 'a "b" ! c.mp4', 3, audio_tracks=2))
        self.assertEqual(media.inspect(result).frames, 3 * media.FRAME_RATE)
        self.assertAlmostEqual(media.audio_seconds(result), 3, delta=0.1)
        self.assertEqual(result.read_bytes().count(b"mp4a"), 2)

    def test_audio_alone_is_refused(self) -> None:
        media.make(self.directory / "in.wav", f"{media.audio_source(1)} ! wavenc")
        run = self.execute(RECIPES / "denoise-recording", "in.wav", "out.mp4")
        self.assert_failed(run, "holds no video")
        self.assert_files("in.wav")


class WebcamEdges(ScriptCase):
    RECIPE = RECIPES / "webcam-edges"

    def test_the_edges_lie_beside_the_original(self) -> None:
        self.assert_succeeded(self.execute(self.RECIPE, "test", "out.mp4"))
        result = self.directory / "out.mp4"
        contents = media.inspect(result)
        self.assertEqual((contents.frames, contents.size), (30, (1280, 480)))
        row = luma(result)[1280 * 80:][:1280]  # through the seven colour bars
        original, edges = row[:640], row[640:]
        bars = [original[640 * (2 * bar + 1) // 14] for bar in range(7)]
        self.assertEqual(bars, sorted(set(bars), reverse=True))
        for bar in range(1, 7):
            self.assertGreater(edges[640 * bar // 7], 40)
            self.assertLess(edges[640 * (2 * bar + 1) // 14], 20)

    def test_a_window_needs_a_display(self) -> None:
        run = self.execute(
            "env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", self.RECIPE, "test", "window"
        )
        self.assert_failed(run, "no display")

    def test_a_missing_camera_is_named(self) -> None:
        self.assert_failed(self.execute(self.RECIPE, "video9", "out.mp4"), "video9 is not a camera")
        self.assert_files()


class ThermalHotPixels(ScriptCase):
    RECIPE = RECIPES / "thermal-hot-pixels"

    def setUp(self) -> None:
        super().setUp()
        # Three frames that differ only in the lowest bits.
        samples = [level for level in (30001, 30002, 30003) for _ in range(10 * 6)]
        self.clean = struct.pack("<180H", *samples)
        samples[0] = samples[1] = samples[94] = 65535
        samples[145] = 0
        (self.directory / "in.raw").write_bytes(struct.pack("<180H", *samples))

    def test_hot_and_dead_pixels_go_and_all_bits_stay(self) -> None:
        self.assert_succeeded(self.execute(self.RECIPE, "in.raw", "out.raw", "10x6"))
        self.assertEqual((self.directory / "out.raw").read_bytes(), self.clean)

    def test_between_pipes(self) -> None:
        line = 'set -o pipefail; cat in.raw | "$0" - - 10x6 | cat >out.raw'
        self.assert_succeeded(self.execute("bash", "-c", line, self.RECIPE))
        self.assertEqual((self.directory / "out.raw").read_bytes(), self.clean)

    def test_less_than_a_frame_from_a_pipe_is_named(self) -> None:
        line = 'head -c 99 in.raw | "$0" - out.raw 10x6'
        self.assert_failed(self.execute("bash", "-c", line, self.RECIPE), "no whole frame of 10x6")
        self.assert_files("in.raw")

    def test_a_killed_capture_keeps_its_frames(self) -> None:
        line = """exec 5< <(cat in.raw; exec sleep 1000 2>&-); camera=$!
            "$0" - out.raw 10x6 <&5 &
            until [[ -s out.raw && $(wc -c <out.raw) == 360 ]]; do sleep 0.05; done
            kill $!; wait $!; status=$?
            kill "$camera"; exit "$status"
        """
        run = self.execute("bash", "-c", line, self.RECIPE)
        self.assertEqual(run.returncode, 128 + signal.SIGTERM)
        self.assertEqual((self.directory / "out.raw").read_bytes(), self.clean)

    def test_part_of_a_frame_brings_a_warning(self) -> None:
        run = self.execute(self.RECIPE, "in.raw", "out.raw", "10x7")
        self.assert_succeeded(run)
        self.assertIn("in.raw ends in part of a frame", run.stderr)

    def test_refusals(self) -> None:
        self.assert_failed(self.execute(self.RECIPE, "in.raw", "out.raw", "20x10"), "no whole")
        self.assert_failed(self.execute(self.RECIPE, "in.raw", "out.raw", "10"), "not a size")
        self.assert_failed(self.execute(self.RECIPE, "in.raw", "out.raw", "9x6"), "must be even")
        self.assert_failed(self.execute(self.RECIPE, "in.raw", "in.raw", "10x6"), "overwrite")
        self.assert_files("in.raw")


class GpuTranscode(ScriptCase):
    RECIPE = RECIPES / "gpu-transcode"

    def test_every_frame_is_filtered(self) -> None:
        for element in ("nvh264dec", "nvh264enc"):
            if not has_element(element):
                self.skipTest(f"needs an NVIDIA GPU with {element}")
        frames = media.video_source(10, 320, 240)
        source = media.make(self.directory / "in.mp4", f"{frames} ! {media.H264} ! mp4mux")
        self.assert_succeeded(self.execute(self.RECIPE, source, "out.mp4"))
        result = luma(self.directory / "out.mp4")
        self.assertLess(media.mean_difference(result, luma(source, "cumedian ! cusharpen")), 2)

    def test_missing_hardware_is_named(self) -> None:
        if has_element("nvh264dec") and has_element("nvh264enc"):
            self.skipTest("this machine has NVDEC and NVENC")
        self.assert_failed(self.execute(self.RECIPE, "in.mp4", "out.mp4"), "has no nvh264")
        self.assert_files()


class DeepStreamDenoise(ScriptCase):
    RECIPE = RECIPES / "deepstream-denoise"

    def test_every_frame_is_filtered(self) -> None:
        if not has_element("nvvideoconvert"):
            self.skipTest("needs an NVIDIA GPU and DeepStream")
        frames = media.video_source(10, 320, 240)
        source = media.make(self.directory / "in.mp4", f"{frames} ! {media.H264} ! mp4mux")
        self.assert_succeeded(self.execute(self.RECIPE, source, "out.mp4"))
        result = luma(self.directory / "out.mp4")
        self.assertLess(media.mean_difference(result, luma(source, "cudenoise")), 2)

    def test_a_missing_deepstream_is_named(self) -> None:
        if has_element("nvvideoconvert"):
            self.skipTest("this machine has DeepStream")
        self.assert_failed(self.execute(self.RECIPE, "in.mp4", "out.mp4"), "no nvvideoconvert")
        self.assert_files()


class GlLaplacian(ScriptCase):
    def test_textures_get_the_colours_that_system_memory_gets(self) -> None:
        if not has_opengl():
            self.skipTest("the plugin was built without OpenGL")
        frames = media.video_source(3, 128, 96, "RGBA").replace("src", "src pattern=ball")
        source = media.make(self.directory / "in.mov", f"{frames} ! pngenc ! qtmux")
        run = self.execute(RECIPES / "gl-laplacian", source, "out.mp4")
        self.assert_succeeded(run)
        laplacian = "culaplacian sigma=2 scale=8 colormap=brewer"
        expected = media.rgb_frames(source, f"{laplacian} ! videoconvert ! video/x-raw,format=I420")
        result = media.rgb_frames(self.directory / "out.mp4")
        self.assertLess(media.mean_difference(result, expected), 3)
