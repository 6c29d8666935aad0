# SPDX-License-Identifier: LGPL-2.1-or-later
"""When the demo cannot finish, it says why and leaves every file as it was."""

import os
import signal
import subprocess
import time

import media
from demo_case import DEMO, DemoCase
from script_case import TIMEOUT_SECONDS

# Runs the script that its first argument names.
SIGNAL_AFTER_CREATING = """
import os, pathlib, runpy, signal, sys

def open_then_signal(path, mode="r", *others, open=pathlib.Path.open, **options):
    file = open(path, mode, *others, **options)
    if "x" in mode:
        try:
            signal.raise_signal(signal.SIGTERM)
        except BaseException:
            os.abort()  # as PyGObject can
    return file

pathlib.Path.open = open_then_signal
del sys.argv[0]
sys.path.insert(0, os.path.dirname(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name="__main__")
"""


class UnreadableInput(DemoCase):
    def check_refused(self, reason: str) -> None:
        before = os.listdir(self.directory)
        self.assert_failed(self.demo("input", "out.mp4"), f"cannot read input: {reason}")
        self.assert_files(*before)

    def test_missing(self) -> None:
        self.check_refused("No such file")

    def test_empty(self) -> None:
        (self.directory / "input").touch()
        self.check_refused("it is empty")

    def test_directory(self) -> None:
        (self.directory / "input").mkdir()
        self.check_refused("it is not a regular file")

    def test_pipe_without_a_writer(self) -> None:
        os.mkfifo(self.directory / "input")
        self.check_refused("it is not a regular file")

    def test_text(self) -> None:
        (self.directory / "input").write_text("This is not a video.\n" * 100)
        self.check_refused("This appears to be a text file")

    def test_audio_alone(self) -> None:
        media.make(self.directory / "input", f"{media.audio_source(1)} ! wavenc")
        self.check_refused("it holds no video")

    def test_video_cut_short(self) -> None:
        source = media.make_video(self.directory / "input")
        os.truncate(source, source.stat().st_size // 2)
        self.check_refused("")


class GoodInput(DemoCase):
    def setUp(self) -> None:
        super().setUp()
        self.source = media.make_video(self.directory / "in.mp4")
        self.output = self.directory / "out.mp4"

    def check_input_is_spared(self, output: str) -> None:
        original = self.source.read_bytes()
        self.assert_failed(self.demo("in.mp4", output), "will not overwrite the input")
        self.assertEqual(self.source.read_bytes(), original)

    def test_output_is_the_input(self) -> None:
        self.check_input_is_spared(str(self.source))

    def test_output_is_a_symbolic_link_to_the_input(self) -> None:
        self.output.symlink_to(self.source)
        self.check_input_is_spared("out.mp4")

    def test_output_is_a_hard_link_to_the_input(self) -> None:
        os.link(self.source, self.output)
        self.check_input_is_spared("out.mp4")

    def test_output_reaches_the_input_through_a_missing_directory(self) -> None:
        self.check_input_is_spared("missing/../in.mp4")

    def test_output_of_a_kind_not_offered(self) -> None:
        self.assert_failed(self.demo("in.mp4", "out.avi"), "must end in .mp4, .mkv, .webm")
        self.assert_files("in.mp4")

    def test_output_in_a_missing_directory(self) -> None:
        self.assert_failed(self.demo("in.mp4", "missing/out.mp4"), "cannot write missing/out.mp4")

    def test_unknown_element_in_the_chain(self) -> None:
        self.assert_failed(self.demo("--chain", "cunothing", "in.mp4"), "cunothing")
        self.assert_files("in.mp4")

    def test_setting_out_of_range_in_the_chain(self) -> None:
        self.assert_failed(self.demo("--chain", "cublur sigma=999", "in.mp4"), "out of range")
        self.assert_files("in.mp4")

    def test_failure_midway_keeps_the_old_output(self) -> None:
        self.output.write_text("old")
        run = self.demo("--chain", "cumedian ! identity error-after=10", "in.mp4", "out.mp4")
        self.assert_failed(run, "cannot filter in.mp4")
        self.assertEqual(self.output.read_text(), "old")
        self.assert_files("in.mp4", "out.mp4")

    def test_ctrl_c_leaves_no_file(self) -> None:
        with subprocess.Popen(
            [*DEMO, "--chain", "cumedian ! identity sleep-time=2000000", "in.mp4"],
            cwd=self.directory,
            stdout=subprocess.DEVNULL,
            # A shell's background job, and so this test, may have been told to ignore the signal.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as demo:
            while demo.poll() is None and os.listdir(self.directory) == ["in.mp4"]:
                time.sleep(0.05)
            demo.send_signal(signal.SIGINT)
            self.assertEqual(demo.wait(TIMEOUT_SECONDS), -signal.SIGINT)
        self.assert_files("in.mp4")

    def test_a_signal_just_as_the_file_is_made_leaves_none(self) -> None:
        python, demo = DEMO
        run = self.execute(python, "-B", "-c", SIGNAL_AFTER_CREATING, demo, "in.mp4")
        self.assertEqual(run.returncode, -signal.SIGTERM)
        self.assert_files("in.mp4")
