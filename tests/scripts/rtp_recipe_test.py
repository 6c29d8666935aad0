# SPDX-License-Identifier: LGPL-2.1-or-later
"""pipelines/rtp-privacy-mask, between a sender and a receiver of the test's own on 127.0.0.1."""

import socket
import subprocess
from pathlib import Path

import media
from script_case import ROOT, TIMEOUT_SECONDS, ScriptCase

RECIPE = ROOT / "pipelines/rtp-privacy-mask"
LOOPBACK = "127.0.0.1"
WIDTH, HEIGHT = 64, 48
# Each frame is a key frame, so it does not matter which ones arrive.
SENDER = (
    "videotestsrc is-live=true pattern=checkers-8"
    f" ! video/x-raw,format=I420,width={WIDTH},height={HEIGHT},framerate=10/1"
    " ! x264enc tune=zerolatency key-int-max=1 ! rtph264pay config-interval=-1"
    f" ! udpsink bind-address={LOOPBACK} host={LOOPBACK}"
)


def bound_socket() -> socket.socket:
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.bind((LOOPBACK, 0))
    udp.settimeout(TIMEOUT_SECONDS)
    return udp


def port_of(udp: socket.socket) -> str:
    return str(udp.getsockname()[1])


def receive_frames(udp: socket.socket, frames: int) -> bytes:
    """Each packet follows its length, as rtpstreamdepay reads them."""
    stream = b""
    while frames > 0:
        packet = udp.recv(65536)
        stream += len(packet).to_bytes(2, "big") + packet
        frames -= packet[1] >> 7  # the marker bit ends a frame
    return stream


def contrast(luma: bytes, left: int, top: int) -> int:
    """Within a square that holds parts of four of the sender's checkers."""
    square = [luma[y * WIDTH + x] for y in range(top, top + 8) for x in range(left, left + 8)]
    return max(square) - min(square)


class RtpPrivacyMask(ScriptCase):
    def start(self, *command: str | Path) -> "subprocess.Popen[str]":
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def first_luma(self, stream: bytes) -> bytes:
        packets = self.directory / "packets"
        packets.write_bytes(stream)
        decoder = (
            f"filesrc location={packets}"
            " ! application/x-rtp-stream,media=video,encoding-name=H264,clock-rate=90000"
            " ! rtpstreamdepay ! rtph264depay ! avdec_h264 ! video/x-raw,format=I420"
        )
        return media.make(self.directory / "frames", decoder).read_bytes()[:WIDTH * HEIGHT]

    def test_only_the_rectangles_are_blurred(self) -> None:
        with bound_socket() as receiver:
            with bound_socket() as vacated:
                port = port_of(vacated)
            recipe = self.start(RECIPE, port, port_of(receiver), "0,0,32,16; 32,32,32,16")
            self.assertTrue(any("PLAYING" in line for line in recipe.stdout or []))
            self.start("gst-launch-1.0", "--quiet", *SENDER.split(), f"port={port}")
            luma = self.first_luma(receive_frames(receiver, 3))
        self.assertLess(max(contrast(luma, 12, 4), contrast(luma, 44, 36)), 15)
        self.assertGreater(min(contrast(luma, 44, 4), contrast(luma, 12, 36)), 50)

    def test_refusals(self) -> None:
        with bound_socket() as first, bound_socket() as second:
            ports = port_of(first), port_of(second)
            self.assert_failed(self.execute(RECIPE, *ports, ""), "nothing would be hidden")
            self.assert_failed(self.execute(RECIPE, ports[0], "x", "0,0,8,8"), "not a port")
            self.assert_failed(self.execute(RECIPE, ports[0], ports[0], "0,0,8,8"), "must differ")
