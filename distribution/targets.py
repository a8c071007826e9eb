"""The platforms that get an extension of their own, under VS Code's names for them."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHON = "3.12"
OLDEST_GLIBC = (2, 28)
OLDEST_MACOS = (14, 0)


@dataclass(frozen=True)
class Target:
    name: str
    conda_platform: str
    uv_platform: str
    wheel_platforms: tuple[str, ...]

    @property
    def is_windows(self) -> bool:
        return self.name.startswith("win32")

    @property
    def interpreter(self) -> str:
        return "python.exe" if self.is_windows else "bin/python3"

    @property
    def standard_library(self) -> str:
        return "Lib" if self.is_windows else f"lib/python{PYTHON}"

    @property
    def site_packages(self) -> str:
        return f"{self.standard_library}/site-packages"

    @property
    def pip_options(self) -> list[str]:
        """pip judges a dependency's markers by the host, so it is never left to resolve any."""
        platforms = [f"--platform={platform}" for platform in self.wheel_platforms]
        return [*platforms, f"--python-version={PYTHON}", "--only-binary=:all:", "--no-deps"]


_MANYLINUX = (
    *(f"manylinux_2_{minor}_x86_64" for minor in range(OLDEST_GLIBC[1], 16, -1)),
    "manylinux2014_x86_64",
)
LINUX = Target("linux-x64", "linux-64", f"x86_64-manylinux_2_{OLDEST_GLIBC[1]}", _MANYLINUX)
WINDOWS = Target("win32-x64", "win-64", "x86_64-pc-windows-msvc", ("win_amd64",))
MACOS = Target(
    "darwin-arm64", "osx-arm64", "aarch64-apple-darwin", (f"macosx_{OLDEST_MACOS[0]}_0_arm64",)
)
TARGETS = {target.name: target for target in (LINUX, WINDOWS, MACOS)}
