# SPDX-License-Identifier: LGPL-2.1-or-later
"""pipelines/rtp-privacy-mask, between a sender and a receiver of the test's own on 127.0.0.1."""

import re
import socket
import subprocess
from pathlib import Path

import media
from script_case import ROOT, TIMEOUT_SECONDS, ScriptCase

RECIPE = ROOT / "pipelines/rtp-privacy-mask"
LOOPBACK = "127.0.0.1"
WIDTH, HEIGHT = 64, 256  # high enough for x264enc to give each core a slice
KEY_SLICE, SEQUENCE_HEADER = 5, 7  # kinds of NAL unit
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

    def unpack(self, stream: bytes, then: str) -> bytes:
        packets = self.directory / "packets"
        packets.write_bytes(stream)
        depayloader = (
            f"filesrc location={packets}"
            " ! application/x-rtp-stream,media=video,encoding-name=H264,clock-rate=90000"
            " ! rtpstreamdepay ! rtph264depay"
        )
        return media.make(self.directory / "unpacked", f"{depayloader} ! {then}").read_bytes()

    def masked_stream(self) -> bytes:
        with bound_socket() as receiver:
            with bound_socket() as vacated:
                port = port_of(vacated)
            recipe = self.start(RECIPE, port, port_of(receiver), "0,0,32,16; 32,32,32,16")
            self.assertTrue(any("PLAYING" in line for line in recipe.stdout or []))
            self.start("gst-launch-1.0", "--quiet", *SENDER.split(), f"port={port}")
            return receive_frames(receiver, 3)

    def test_no_header_cuts_a_frame_in_two(self) -> None:
        stream = self.unpack(self.masked_stream(), "video/x-h264,stream-format=byte-stream")
        kinds = [unit[0] & 31 for unit in re.findall(b"\0\0\1(.)", stream, re.DOTALL)]
        self.assertLess(kinds.index(SEQUENCE_HEADER), kinds.index(KEY_SLICE))
        self.assertNotIn((KEY_SLICE, SEQUENCE_HEADER), list(zip(kinds, kinds[1:])))

    def test_only_the_rectangles_are_blurred(self) -> None:
        luma = self.unpack(self.masked_stream(), "avdec_h264 ! video/x-raw,format=I420")
        self.assertLess(max(contrast(luma, 12, 4), contrast(luma, 44, 36)), 15)
        self.assertGreater(min(contrast(luma, 44, 4), contrast(luma, 12, 36)), 50)

    def test_refusals(self) -> None:
        with bound_socket() as first, bound_socket() as second:
            ports = port_of(first), port_of(second)
            self.assert_failed(self.execute(RECIPE, *ports, ""), "nothing would be hidden")
            self.assert_failed(self.execute(RECIPE, ports[0], "x", "0,0,8,8"), "not a port")
            self.assert_failed(self.execute(RECIPE, ports[0], ports[0], "0,0,8,8"), "must differ")
