"""What the benchmarks measure with: whole runs of a command, and an editor in a pseudo-terminal."""

import fcntl
import os
import pty
import select
import signal
import statistics
import struct
import subprocess
import termios
import time
from pathlib import Path

RUNS = 15
# The editor waits for this answer, which tells it that none about the background will come.
ASKS_IDENTITY, IDENTITY = b"\x1b[c", b"\x1b[?62;22c"


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    silence = subprocess.DEVNULL
    status = subprocess.run(command, stdout=silence, stderr=silence).returncode
    if status not in (0, 1):
        raise SystemExit(f"{command[0]} exited with {status}")
    return time.perf_counter() - start


def compare(name: str, ours: list[str], theirs: list[str], runs: int = RUNS) -> None:
    """The runs alternate, so that a busy moment costs both alike."""
    pairs = [(seconds(ours), seconds(theirs)) for _ in range(runs)]
    our_median, their_median = (statistics.median(times) for times in zip(*pairs, strict=False))
    report(name, our_median * 1000, their_median * 1000)


def report(name: str, ours: float, theirs: float, unit: str = "ms") -> None:
    print(f"{name:52} {ours:9.3f} {unit:2} {theirs:9.3f} {unit:2} {ours / theirs:7.2f}", flush=True)


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


class Terminal:
    """A program on a screen of `size` columns and rows, with `home` for all its folders."""

    def __init__(
        self,
        command: list[str],
        home: Path,
        stdin: Path | None = None,
        size: tuple[int, int] = (80, 24),
    ) -> None:
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
            if stdin:
                os.dup2(os.open(stdin, os.O_RDONLY), 0)
            folders = {name: str(home) for name in ("HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME")}
            os.execve(command[0], command, {"TERM": "xterm-256color", "LANG": "C.UTF-8", **folders})

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.fd)

    def drain(self, quiet: float) -> int:
        """Reads until nothing has come for `quiet` seconds, and counts the bytes."""
        count = 0
        while select.select([self.fd], [], [], quiet)[0]:
            count += len(os.read(self.fd, 1 << 16))
        return count

    def wait_for(self, text: bytes) -> None:
        seen = b""
        while text not in seen:
            if not select.select([self.fd], [], [], 60)[0]:
                raise SystemExit(f"the screen never showed {text!r}")
            seen += os.read(self.fd, 1 << 16)
            if seen.endswith(ASKS_IDENTITY):
                os.write(self.fd, IDENTITY)

    def press(self, key: bytes, quiet: float = 0.005) -> float:
        """The seconds until the first byte comes back."""
        start = time.perf_counter()
        os.write(self.fd, key)
        if not select.select([self.fd], [], [], 10)[0]:
            raise SystemExit(f"{key!r} changed nothing on the screen")
        took = time.perf_counter() - start
        self.drain(quiet)
        return took

    def bytes_for(self, key: bytes, quiet: float) -> int:
        """How much a key writes to the screen."""
        os.write(self.fd, key)
        return self.drain(quiet)

    def busy_seconds(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9

    def bytes_written(self) -> int:
        return int(Path(f"/proc/{self.pid}/io").read_text().split("wchar:")[1].split()[0])
